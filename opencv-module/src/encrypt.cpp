#include "opencv2/chaoscrypt/encrypt.hpp"

#include "chaoscrypt/robust.hpp"
#include "gpu_route.hpp"
#include "handles.hpp"
#include "options.hpp"

namespace cv::chaoscrypt {
namespace {

void refuseRobust(const EncryptParams& params) {
  if (params.robust) refuseArgument("the robust form has a footer, and cannot be detached. Use encrypt.");
}

class StreamEncryption final : public EncryptJob {
 public:
  StreamEncryption(std::unique_ptr<engine::cuda::Job> job, engine::Envelope envelope)
      : job_(std::move(job)), unfinished_(std::move(envelope)) {}

  bool done() const override {
    const std::unique_lock<std::mutex> lock(mutex_, std::try_to_lock);
    return lock && guard("EncryptJob::done", [this] { return !job_ || job_->done(); });
  }

  Envelope wait() override {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (job_) {
      guard("EncryptJob::wait", [this] {
        job_->finishSeal(unfinished_);
        envelope_ = wrap(std::move(unfinished_));
      });
      job_.reset();
    }
    return envelope_;
  }

 private:
  mutable std::mutex mutex_;
  std::unique_ptr<engine::cuda::Job> job_;
  engine::Envelope unfinished_;
  Envelope envelope_;
};

class EncryptorImpl final : public Encryptor {
 public:
  EncryptorImpl(const std::vector<engine::Key>& keys, int scryptLogN) : encryptor_(keys, scryptLogN) {}

  void encrypt(InputArray src, OutputArray dst, InputArray region,
               const EncryptParams& params) const override {
    guard("encrypt", [&] {
      Source source(src, params.rgb);
      Target target(dst, source.onDevice());
      const engine::EncryptOptions options = optionsFrom(params, region, source.view().info);
      if (params.robust) {
        target.fill(
            engine::encryptRobust(encryptor_, source.onHost(), options, {params.robustQuality}).image.view());
      } else if (source.onDevice() || params.viaGpu) {
        gpu_.encrypt(encryptor_, source, target, options);
      } else {
        encryptor_.encrypt(source.view(), target.allocator(), options);
      }
      target.commit();
    });
  }

  Envelope encryptDetached(InputArray src, OutputArray dst, InputArray region,
                           const EncryptParams& params) const override {
    return guard("encryptDetached", [&] {
      refuseRobust(params);
      const Source source(src, params.rgb);
      Target target(dst, source.onDevice());
      const engine::EncryptOptions options = optionsFrom(params, region, source.view().info);
      const engine::ImageView cipher = target.allocate(source.view().info);
      Envelope envelope = wrap(source.onDevice() || params.viaGpu
                                   ? gpu_.encryptDetached(encryptor_, source, cipher, options)
                                   : encryptor_.encryptDetached(source.view(), cipher, options));
      target.commit();
      return envelope;
    });
  }

  using Encryptor::encryptAsync;
  Ptr<EncryptJob> encryptAsync(const cuda::GpuMat& src, cuda::GpuMat& dst, CUstream_st* stream,
                               InputArray region, const EncryptParams& params) const override {
    return guard("encryptAsync", [&]() -> Ptr<EncryptJob> {
      refuseRobust(params);
      const Source source(src, params.rgb);
      Target target(dst, true);
      engine::cuda::requireNoCapture(stream);
      // A mask on the device is read at once, and may still be in the making.
      if (region.isGpuMat()) engine::cuda::synchronize(stream);
      const engine::ImageInfo& info = source.view().info;
      engine::Sealing sealing = encryptor_.begin(info, optionsFrom(params, region, info));
      auto job = gpu_.backend().seal(sealing.plan, source.view(), target.allocate(info), stream);
      target.commit();
      return share<StreamEncryption>(std::move(job), std::move(sealing.envelope));
    });
  }

 private:
  engine::Encryptor encryptor_;
  GpuRoute gpu_;
};

Ptr<Encryptor> makeEncryptor(const std::vector<Key>& keys, int scryptLogN) {
  return guard("Encryptor::create", [&]() -> Ptr<Encryptor> {
    std::vector<engine::Key> unwrapped;
    unwrapped.reserve(keys.size());
    for (const Key& key : keys) unwrapped.push_back(unwrap(key));
    return share<EncryptorImpl>(unwrapped, scryptLogN);
  });
}

}  // namespace

EncryptJob::~EncryptJob() = default;
Encryptor::~Encryptor() = default;

Ptr<Encryptor> Encryptor::create(const Key& key, int scryptLogN) {
  return makeEncryptor({key}, scryptLogN);
}

Ptr<Encryptor> Encryptor::createForRecipients(const std::vector<Key>& recipients) {
  return makeEncryptor(recipients, engine::limits::kDefaultScryptLogN);
}

Ptr<EncryptJob> Encryptor::encryptAsync(const cuda::GpuMat& src, cuda::GpuMat& dst, cuda::Stream& stream,
                                        InputArray region, const EncryptParams& params) const {
  return encryptAsync(src, dst, static_cast<CUstream_st*>(stream.cudaPtr()), region, params);
}

Ptr<EncryptJob> Encryptor::encryptAsync(const cuda::GpuMat& src, cuda::GpuMat& dst, cuda::Stream& stream,
                                        const String& context) const {
  return encryptAsync(src, dst, static_cast<CUstream_st*>(stream.cudaPtr()), context);
}

Ptr<EncryptJob> Encryptor::encryptAsync(const cuda::GpuMat& src, cuda::GpuMat& dst, CUstream_st* stream,
                                        const String& context) const {
  EncryptParams params;
  params.context = context;
  return encryptAsync(src, dst, stream, noArray(), params);
}

void encrypt(InputArray src, OutputArray dst, const Key& key, InputArray region,
             const EncryptParams& params) {
  Encryptor::create(key)->encrypt(src, dst, region, params);
}

Envelope encryptDetached(InputArray src, OutputArray dst, const Key& key, InputArray region,
                         const EncryptParams& params) {
  return Encryptor::create(key)->encryptDetached(src, dst, region, params);
}

}  // namespace cv::chaoscrypt
