#include "opencv2/chaoscrypt/decrypt.hpp"

#include "gpu_route.hpp"
#include "handles.hpp"
#include "options.hpp"

namespace cv::chaoscrypt {
namespace {

class StreamDecryption final : public DecryptJob {
 public:
  StreamDecryption(std::unique_ptr<engine::cuda::Job> job, Report report)
      : job_(std::move(job)), report_(std::move(report)) {}

  bool done() const override {
    const std::unique_lock<std::mutex> lock(mutex_, std::try_to_lock);
    return lock && guard("DecryptJob::done", [this] { return !job_ || job_->done(); });
  }

  Report wait() override {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (job_) guard("DecryptJob::wait", [this] { job_->finishOpen(); });
    job_.reset();
    return report_;
  }

 private:
  mutable std::mutex mutex_;
  std::unique_ptr<engine::cuda::Job> job_;
  Report report_;
};

class DecryptorImpl final : public Decryptor {
 public:
  DecryptorImpl(const engine::Key& key, int maxScryptLogN) : decryptor_(key, maxScryptLogN) {}

  Report decrypt(InputArray src, OutputArray dst, const DecryptParams& params) const override {
    return guard("decrypt", [&] {
      Source source(src, params.rgb);
      Target target(dst, source.onDevice());
      const engine::DecryptOptions options = optionsFrom(params);
      Report report = reportFrom(source.onDevice() || params.viaGpu
                                     ? gpu_.decrypt(decryptor_, source, target, options)
                                     : decryptor_.decrypt(source.view(), target.allocator(), options));
      target.commit();
      return report;
    });
  }

  Report decryptDetached(InputArray src, OutputArray dst, const Envelope& envelope,
                         const DecryptParams& params) const override {
    return guard("decryptDetached", [&] {
      Source source(src, params.rgb);
      Target target(dst, source.onDevice());
      const engine::DecryptOptions options = optionsFrom(params);
      Report report =
          reportFrom(source.onDevice() || params.viaGpu
                         ? gpu_.decryptDetached(decryptor_, source, unwrap(envelope), target, options)
                         : decryptor_.decryptDetached(source.view(), unwrap(envelope),
                                                      target.allocate(source.view().info), options));
      target.commit();
      return report;
    });
  }

  using Decryptor::decryptAsync;
  Ptr<DecryptJob> decryptAsync(const cuda::GpuMat& src, cuda::GpuMat& dst, const Envelope& envelope,
                               CUstream_st* stream, const DecryptParams& params) const override {
    return guard("decryptAsync", [&]() -> Ptr<DecryptJob> {
      if (params.recovery != RECOVERY_REFUSE)
        refuseArgument("salvage cannot run on a stream. Use decryptDetached.");
      const Source source(src, params.rgb);
      Target target(dst, true);
      engine::cuda::requireNoCapture(stream);
      const engine::DecryptOptions options = optionsFrom(params);
      const engine::Plan plan = decryptor_.open(unwrap(envelope), source.view().info, options);
      Report report = reportFrom(engine::startReport(plan, unwrap(envelope), options));
      auto job = gpu_.backend().open(plan, unwrap(envelope), source.view(),
                                     target.allocate(source.view().info), stream);
      target.commit();
      return share<StreamDecryption>(std::move(job), std::move(report));
    });
  }

 private:
  engine::Decryptor decryptor_;
  GpuRoute gpu_;
};

}  // namespace

DecryptJob::~DecryptJob() = default;
Decryptor::~Decryptor() = default;

Ptr<Decryptor> Decryptor::create(const Key& key, int maxScryptLogN) {
  return guard("Decryptor::create",
               [&]() -> Ptr<Decryptor> { return share<DecryptorImpl>(unwrap(key), maxScryptLogN); });
}

Ptr<DecryptJob> Decryptor::decryptAsync(const cuda::GpuMat& src, cuda::GpuMat& dst, const Envelope& envelope,
                                        cuda::Stream& stream, const DecryptParams& params) const {
  return decryptAsync(src, dst, envelope, static_cast<CUstream_st*>(stream.cudaPtr()), params);
}

Ptr<DecryptJob> Decryptor::decryptAsync(const cuda::GpuMat& src, cuda::GpuMat& dst, const Envelope& envelope,
                                        cuda::Stream& stream, const String& context) const {
  return decryptAsync(src, dst, envelope, static_cast<CUstream_st*>(stream.cudaPtr()), context);
}

Ptr<DecryptJob> Decryptor::decryptAsync(const cuda::GpuMat& src, cuda::GpuMat& dst, const Envelope& envelope,
                                        CUstream_st* stream, const String& context) const {
  DecryptParams params;
  params.context = context;
  return decryptAsync(src, dst, envelope, stream, params);
}

Report decrypt(InputArray src, OutputArray dst, const Key& key, const DecryptParams& params) {
  return Decryptor::create(key)->decrypt(src, dst, params);
}

Report decryptDetached(InputArray src, OutputArray dst, const Envelope& envelope, const Key& key,
                       const DecryptParams& params) {
  return Decryptor::create(key)->decryptDetached(src, dst, envelope, params);
}

}  // namespace cv::chaoscrypt
