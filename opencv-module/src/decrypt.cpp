#include "opencv2/chaoscrypt/decrypt.hpp"

#include "arrays.hpp"
#include "backends.hpp"
#include "handles.hpp"
#include "options.hpp"

namespace cv::chaoscrypt {
namespace {

class StreamDecryption final : public DecryptJob {
 public:
  using Work = std::shared_ptr<engine::cuda::Pending<engine::DecryptReport>>;
  explicit StreamDecryption(Work work) : work_(std::move(work)) {}

  bool done() const override {
    return guard("DecryptJob::done", [this] { return work_->done(); });
  }
  Report wait() override {
    return guard("DecryptJob::wait", [this] { return reportFrom(work_->wait()); });
  }

 private:
  Work work_;
};

class DecryptorImpl final : public Decryptor {
 public:
  DecryptorImpl(const engine::Key& key, int maxScryptLogN) : engine_(key, maxScryptLogN) {}

  Report decrypt(InputArray src, OutputArray dst, const DecryptParams& params) const override {
    return guard("decrypt", [&] {
      const Source source(src, params.rgb);
      Target target(dst, source.onDevice());
      const engine::DecryptOptions options = optionsFrom(params);
      Report report = reportFrom(
          engine::route::decrypt(engine_.cipher, placed(source, params), target.allocator(), options));
      target.commit();
      return report;
    });
  }

  Report decryptDetached(InputArray src, OutputArray dst, const Envelope& envelope,
                         const DecryptParams& params) const override {
    return guard("decryptDetached", [&] {
      const Source source(src, params.rgb);
      Target target(dst, source.onDevice());
      const engine::DecryptOptions options = optionsFrom(params);
      Report report = reportFrom(engine::route::decryptDetached(
          engine_.cipher, placed(source, params), unwrap(envelope), target.allocator(), options));
      target.commit();
      return report;
    });
  }

  using Decryptor::decryptAsync;
  Ptr<DecryptJob> decryptAsync(const cuda::GpuMat& src, cuda::GpuMat& dst, const Envelope& envelope,
                               CUstream_st* stream, const DecryptParams& params) const override {
    return guard("decryptAsync", [&]() -> Ptr<DecryptJob> {
      const Source source(src, params.rgb);
      Target target(dst, true);
      auto work = engine_.gpu.decryptAsync(engine_.cipher, source.view(), unwrap(envelope),
                                           target.allocator(), stream, optionsFrom(params));
      target.commit();
      return makePtr<StreamDecryption>(work);
    });
  }

 private:
  const Engine& backends() const override { return engine_; }
  engine::Placed placed(const Source& source, const DecryptParams& params) const {
    return {source.view(), engine_.placeFor(source.onDevice(), params.viaGpu)};
  }

  Engine engine_;
};

}  // namespace

DecryptJob::~DecryptJob() = default;
Decryptor::~Decryptor() = default;

Ptr<Decryptor> Decryptor::create(const Key& key, int maxScryptLogN) {
  return guard("Decryptor::create",
               [&]() -> Ptr<Decryptor> { return makePtr<DecryptorImpl>(unwrap(key), maxScryptLogN); });
}

Ptr<DecryptJob> Decryptor::decryptAsync(const cuda::GpuMat& src, cuda::GpuMat& dst, const Envelope& envelope,
                                        cuda::Stream& stream, const DecryptParams& params) const {
  return decryptAsync(src, dst, envelope, StreamRef(stream).handle, params);
}

Ptr<DecryptJob> Decryptor::decryptAsync(const cuda::GpuMat& src, cuda::GpuMat& dst, const Envelope& envelope,
                                        cuda::Stream& stream, const String& context) const {
  return decryptAsync(src, dst, envelope, StreamRef(stream).handle, context);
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
