// The calls for batches and YUV frames. A single frame is a batch of one.
#include <mutex>

#include "backends.hpp"
#include "batch_arrays.hpp"
#include "handles.hpp"
#include "opencv2/chaoscrypt/encrypt.hpp"
#include "options.hpp"

namespace cv::chaoscrypt {
namespace {

void requireCount(std::size_t given, std::size_t images, const char* what) {
  if (given != images) refuseArgument(format("the batch has %zu images, and %zu %s.", images, given, what));
}

void requireContexts(const std::vector<String>& contexts, const String& common, std::size_t images) {
  if (contexts.empty()) return;
  requireCount(contexts.size(), images, "contexts");
  if (!common.empty()) refuseArgument("give a context for each image, or one in the params, but not both.");
}

void requireRegions(InputArrayOfArrays regions, std::size_t images) {
  if (regions.kind() == _InputArray::NONE) return;
  if (regions.kind() != _InputArray::STD_VECTOR_VECTOR && !regions.isMatVector() && !regions.isGpuMatVector())
    refuseArgument(
        "the regions must be a std::vector of std::vector<Rect>, of Mat or of GpuMat: one for each image.");
  requireCount(regions.size().width, images, "regions");
}

/// Calls `use(region)` for one of a list of regions.
template <class Use>
void withRegion(InputArrayOfArrays regions, std::size_t i, Use use) {
  if (regions.kind() == _InputArray::NONE) return use(noArray());
  if (regions.isGpuMatVector())
    return use((*static_cast<const std::vector<cuda::GpuMat>*>(regions.getObj()))[i]);
  const Mat region = regions.getMat(static_cast<int>(i));
  // Mat() stands for the whole image, which an empty list of rectangles must not.
  region.empty() && !regions.isMatVector() ? use(std::vector<Rect>()) : use(region);
}

template <class Image>
engine::EncryptOptions optionsFor(const Image& /*image*/, const engine::ImageInfo& info, InputArray region,
                                  const EncryptParams& params) {
  return optionsFrom(params, region, info);
}

engine::EncryptOptions optionsFor(const YuvFrame& frame, const engine::ImageInfo& joined, InputArray region,
                                  const EncryptParams& params) {
  engine::EncryptOptions options = optionsFrom(params, region, engine::lumaOf(joined));
  if (options.region) options.region = engine::withChroma(layoutOf(frame), *options.region);
  return options;
}

std::vector<Envelope> converted(std::vector<engine::Envelope> envelopes) {
  std::vector<Envelope> wrapped;
  wrapped.reserve(envelopes.size());
  for (engine::Envelope& envelope : envelopes) wrapped.push_back(wrap(std::move(envelope)));
  return wrapped;
}

std::vector<BatchReport> converted(std::vector<engine::Opened> results) {
  std::vector<BatchReport> reports(results.size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (const std::optional<engine::Error>& error = results[i].error) {
      reports[i].error = codeOf(error->code());
      reports[i].message = error->what();
    } else {
      reports[i].report = reportFrom(std::move(results[i].report));
    }
  }
  return reports;
}

template <class Interface, class Result>
class BatchJob final : public Interface {
 public:
  using Converted = decltype(converted(Result()));
  explicit BatchJob(std::shared_ptr<engine::Later<Result>> work) : work_(std::move(work)) {}

  bool done() const override {
    return guard("done", [this] { return work_->done(); });
  }
  Converted wait() override {
    return guard("wait", [this] {
      const std::lock_guard<std::mutex> lock(mutex_);
      if (!result_) result_ = converted(std::move(work_->wait()));
      return *result_;
    });
  }

 private:
  std::shared_ptr<engine::Later<Result>> work_;
  std::mutex mutex_;
  std::optional<Converted> result_;
};

template <class Array>
class Encryption {
 public:
  Encryption(const Backends<engine::Encryptor>& backends, const std::vector<Array>& src,
             std::vector<Array>& dst, const EncryptParams& params)
      : backends_(backends), src_(src), arrays_(src, dst, params.rgb), params_(params) {
    refuseRobust(params);
    tasks_.resize(src.size());
    for (std::size_t i = 0; i < src.size(); ++i)
      engine::forImage(i, src.size(),
                       [&] { std::tie(tasks_[i].source, tasks_[i].cipher) = arrays_.views(i); });
  }

  void cover(std::size_t i, InputArray region) {
    tasks_[i].options = optionsFor(src_[i], tasks_[i].source.info, region, params_);
  }

  Encryption& coverAll(InputArrayOfArrays regions, const std::vector<String>& contexts) {
    const std::size_t count = src_.size();
    requireRegions(regions, count);
    requireContexts(contexts, params_.context, count);
    // Whole images are no work to share, and only this thread has the device of masks as its current one.
    const bool alone = regions.kind() == _InputArray::NONE || regions.isGpuMatVector();
    engine::forEachHeader(count, alone ? 1 : params_.threads, [&](std::size_t i) {
      engine::forImage(i, count,
                       [&] { withRegion(regions, i, [&](InputArray region) { cover(i, region); }); });
      if (!contexts.empty()) tasks_[i].options.context = contexts[i];
    });
    return *this;
  }

  std::vector<Envelope> run() {
    const engine::Place place = backends_.placeFor(arrays_.onDevice(), params_.viaGpu);
    std::vector<Envelope> envelopes = converted(
        std::move(engine::route::encryptBatch(backends_.cipher, tasks_, place, params_.threads)->wait()));
    arrays_.commit();
    return envelopes;
  }

  Ptr<EncryptBatchJob> queue(InputArrayOfArrays regions, const std::vector<String>& contexts,
                             StreamRef stream) {
    if (regions.isGpuMatVector()) awaitMask(stream.handle);
    coverAll(regions, contexts);
    auto work = backends_.gpu.encryptBatch(backends_.cipher, tasks_, stream.handle, params_.threads);
    arrays_.commit();
    return makePtr<BatchJob<EncryptBatchJob, std::vector<engine::Envelope>>>(work);
  }

 private:
  const Backends<engine::Encryptor>& backends_;
  const std::vector<Array>& src_;
  BatchArrays<Array> arrays_;
  const EncryptParams& params_;
  std::vector<engine::SealTask> tasks_;
};

template <class Array>
class Decryption {
 public:
  Decryption(const Backends<engine::Decryptor>& backends, const std::vector<Array>& src,
             std::vector<Array>& dst, const std::vector<Envelope>& envelopes,
             const std::vector<String>& contexts, const DecryptParams& params)
      : backends_(backends), arrays_(src, dst, params.rgb), params_(params) {
    requireCount(envelopes.size(), src.size(), "envelopes");
    requireContexts(contexts, params.context, src.size());
    tasks_.reserve(src.size());
    for (std::size_t i = 0; i < src.size(); ++i) {
      engine::forImage(i, src.size(), [&] {
        const auto [from, to] = arrays_.views(i);
        tasks_.push_back(
            {from, envelopes[i].empty() ? &lost_ : &unwrap(envelopes[i]), to, optionsFrom(params)});
      });
      if (!contexts.empty()) tasks_[i].options.context = contexts[i];
    }
  }

  std::vector<engine::Opened> run() {
    const engine::Place place = backends_.placeFor(arrays_.onDevice(), params_.viaGpu);
    std::vector<engine::Opened> results =
        std::move(engine::route::decryptBatch(backends_.cipher, tasks_, place, params_.threads)->wait());
    arrays_.commit();
    return results;
  }

  Ptr<DecryptBatchJob> queue(StreamRef stream) {
    auto work = backends_.gpu.decryptBatch(backends_.cipher, tasks_, stream.handle, params_.threads);
    arrays_.commit();
    return makePtr<BatchJob<DecryptBatchJob, std::vector<engine::Opened>>>(work);
  }

 private:
  const Backends<engine::Decryptor>& backends_;
  BatchArrays<Array> arrays_;
  const DecryptParams& params_;
  std::vector<engine::OpenTask> tasks_;
  engine::Envelope lost_;  // An image without its envelope fails alone too.
};

}  // namespace

EncryptBatchJob::~EncryptBatchJob() = default;
DecryptBatchJob::~DecryptBatchJob() = default;
BatchReport::BatchReport() : error(0) {}

std::vector<Envelope> Encryptor::encryptBatch(const std::vector<Mat>& src, std::vector<Mat>& dst,
                                              InputArrayOfArrays regions, const std::vector<String>& contexts,
                                              const EncryptParams& params) const {
  return guard("encryptBatch",
               [&] { return Encryption(backends(), src, dst, params).coverAll(regions, contexts).run(); });
}

std::vector<Envelope> Encryptor::encryptBatch(const std::vector<cuda::GpuMat>& src,
                                              std::vector<cuda::GpuMat>& dst, InputArrayOfArrays regions,
                                              const std::vector<String>& contexts,
                                              const EncryptParams& params) const {
  return guard("encryptBatch",
               [&] { return Encryption(backends(), src, dst, params).coverAll(regions, contexts).run(); });
}

std::vector<Envelope> Encryptor::encryptBatch(const std::vector<YuvFrame>& src, std::vector<YuvFrame>& dst,
                                              InputArrayOfArrays regions, const std::vector<String>& contexts,
                                              const EncryptParams& params) const {
  return guard("encryptBatch",
               [&] { return Encryption(backends(), src, dst, params).coverAll(regions, contexts).run(); });
}

Ptr<EncryptBatchJob> Encryptor::encryptBatchAsync(const std::vector<cuda::GpuMat>& src,
                                                  std::vector<cuda::GpuMat>& dst, StreamRef stream,
                                                  InputArrayOfArrays regions,
                                                  const std::vector<String>& contexts,
                                                  const EncryptParams& params) const {
  return guard("encryptBatchAsync",
               [&] { return Encryption(backends(), src, dst, params).queue(regions, contexts, stream); });
}

Ptr<EncryptBatchJob> Encryptor::encryptBatchAsync(const std::vector<YuvFrame>& src,
                                                  std::vector<YuvFrame>& dst, StreamRef stream,
                                                  InputArrayOfArrays regions,
                                                  const std::vector<String>& contexts,
                                                  const EncryptParams& params) const {
  return guard("encryptBatchAsync",
               [&] { return Encryption(backends(), src, dst, params).queue(regions, contexts, stream); });
}

Envelope Encryptor::encryptYuv(const YuvFrame& src, YuvFrame& dst, InputArray region,
                               const EncryptParams& params) const {
  return guard("encryptYuv", [&] {
    const std::vector<YuvFrame> sources{src};
    std::vector<YuvFrame> results{dst};
    Encryption encryption(backends(), sources, results, params);
    encryption.cover(0, region);
    Envelope envelope = encryption.run()[0];
    dst = std::move(results[0]);
    return envelope;
  });
}

std::vector<BatchReport> Decryptor::decryptBatch(const std::vector<Mat>& src, std::vector<Mat>& dst,
                                                 const std::vector<Envelope>& envelopes,
                                                 const std::vector<String>& contexts,
                                                 const DecryptParams& params) const {
  return guard("decryptBatch", [&] {
    return converted(Decryption(backends(), src, dst, envelopes, contexts, params).run());
  });
}

std::vector<BatchReport> Decryptor::decryptBatch(const std::vector<cuda::GpuMat>& src,
                                                 std::vector<cuda::GpuMat>& dst,
                                                 const std::vector<Envelope>& envelopes,
                                                 const std::vector<String>& contexts,
                                                 const DecryptParams& params) const {
  return guard("decryptBatch", [&] {
    return converted(Decryption(backends(), src, dst, envelopes, contexts, params).run());
  });
}

std::vector<BatchReport> Decryptor::decryptBatch(const std::vector<YuvFrame>& src, std::vector<YuvFrame>& dst,
                                                 const std::vector<Envelope>& envelopes,
                                                 const std::vector<String>& contexts,
                                                 const DecryptParams& params) const {
  return guard("decryptBatch", [&] {
    return converted(Decryption(backends(), src, dst, envelopes, contexts, params).run());
  });
}

Ptr<DecryptBatchJob> Decryptor::decryptBatchAsync(const std::vector<cuda::GpuMat>& src,
                                                  std::vector<cuda::GpuMat>& dst,
                                                  const std::vector<Envelope>& envelopes, StreamRef stream,
                                                  const std::vector<String>& contexts,
                                                  const DecryptParams& params) const {
  return guard("decryptBatchAsync",
               [&] { return Decryption(backends(), src, dst, envelopes, contexts, params).queue(stream); });
}

Ptr<DecryptBatchJob> Decryptor::decryptBatchAsync(const std::vector<YuvFrame>& src,
                                                  std::vector<YuvFrame>& dst,
                                                  const std::vector<Envelope>& envelopes, StreamRef stream,
                                                  const std::vector<String>& contexts,
                                                  const DecryptParams& params) const {
  return guard("decryptBatchAsync",
               [&] { return Decryption(backends(), src, dst, envelopes, contexts, params).queue(stream); });
}

Report Decryptor::decryptYuv(const YuvFrame& src, YuvFrame& dst, const Envelope& envelope,
                             const DecryptParams& params) const {
  return guard("decryptYuv", [&] {
    unwrap(envelope);  // Refuses an empty one.
    std::vector<YuvFrame> results{dst};
    engine::Opened opened =
        std::move(Decryption<YuvFrame>(backends(), {src}, results, {envelope}, {}, params).run()[0]);
    if (opened.error) throw engine::Error(*opened.error);
    dst = std::move(results[0]);
    return reportFrom(std::move(opened.report));
  });
}

}  // namespace cv::chaoscrypt
