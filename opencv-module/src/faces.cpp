// FaceFinder, on libs/detect.
#include "opencv2/chaoscrypt/faces.hpp"

#include "scenes.hpp"

namespace cv::chaoscrypt {
namespace {

using Settings = engine::detect::FindSettings;
using Rects = std::vector<Rect>;

/// A face's box leaves out hair, ears and chin.
constexpr double kMargin = 0.25;

class YuNetFinder : public FaceFinder {
 public:
  explicit YuNetFinder(const String& path) : finder_(engine::detect::openFaceFinder(path)) {}

  Rects find(InputArray image, const FaceParams& params) const override {
    return search(&image, 1, params, nullptr).front();
  }

  Rects findWithScores(InputArray image, std::vector<float>& scores,
                       const FaceParams& params) const override {
    return search(&image, 1, params, nullptr, &scores).front();
  }

  Rects find(const cuda::GpuMat& image, const FaceParams& params, StreamRef stream) const override {
    return search(&image, 1, params, stream).front();
  }

  Rects findYuv(const YuvFrame& frame, const FaceParams& params, StreamRef stream) const override {
    return search(&frame, 1, params, stream).front();
  }

  std::vector<Rects> findBatch(const std::vector<Mat>& images, const FaceParams& params) const override {
    return search(images.data(), images.size(), params, nullptr);
  }

  std::vector<Rects> findBatch(const std::vector<cuda::GpuMat>& images, const FaceParams& params,
                               StreamRef stream) const override {
    return search(images.data(), images.size(), params, stream);
  }

  std::vector<Rects> findBatch(const std::vector<YuvFrame>& frames, const FaceParams& params,
                               StreamRef stream) const override {
    return search(frames.data(), frames.size(), params, stream);
  }

  void releaseGpuMemory() const override { finder_->releaseMemory(); }

 private:
  template <class Array>
  std::vector<Rects> search(const Array* images, std::size_t count, const FaceParams& params,
                            StreamRef stream, std::vector<float>* scores = nullptr) const {
    return guard("FaceFinder::find", [&] {
      Scenes scenes(params, stream);
      for (std::size_t i = 0; i < count; ++i) scenes.add(images[i]);
      Settings settings;
      settings.threshold = params.threshold;
      settings.margin = params.margin;
      settings.minSide = params.minSide;
      settings.maxScale = params.maxScale;
      const auto faces = scenes.searchWith(*finder_, settings);
      std::vector<Rects> rects(count);
      if (scores) scores->clear();
      for (std::size_t i = 0; i < count; ++i) {
        for (const engine::detect::Box& face : faces[i]) {
          const auto [x, y, width, height] = engine::detect::outlineOf(face);
          rects[i].push_back(Rect(x, y, width, height) & Rect(Point(), scenes.sizeOf(i)));
          if (scores) scores->push_back(static_cast<float>(face.score.value_or(1)));
        }
      }
      return rects;
    });
  }

  std::unique_ptr<engine::detect::Finder> finder_;
};

}  // namespace

FaceParams::FaceParams()
    : threshold(engine::detect::kFaceThreshold),
      margin(kMargin),
      minSide(Settings().minSide),
      maxScale(Settings().maxScale),
      rgb(false),
      bt709(false),
      fullRange(false),
      vFirst(false) {}

FaceFinder::~FaceFinder() = default;

bool FaceFinder::isAvailable() {
  return engine::detect::canFindFaces();
}

Ptr<FaceFinder> FaceFinder::create(const String& path) {
  return guard("FaceFinder::create", [&] { return makePtr<YuNetFinder>(path); });
}

}  // namespace cv::chaoscrypt
