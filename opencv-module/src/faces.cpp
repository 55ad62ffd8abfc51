// FaceFinder, on libs/detect.
#include "opencv2/chaoscrypt/faces.hpp"

#include "arrays.hpp"
#include "detect/finder.hpp"

namespace cv::chaoscrypt {
namespace {

using Settings = engine::detect::FindSettings;

class Finder : public FaceFinder {
 public:
  explicit Finder(const String& path) : finder_(engine::detect::openFaceFinder(path)) {}

  std::vector<Rect> find(InputArray image, const FaceParams& params) const override {
    std::vector<float> scores;
    return findWithScores(image, scores, params);
  }

  std::vector<Rect> findWithScores(InputArray image, std::vector<float>& scores,
                                   const FaceParams& params) const override {
    return guard("FaceFinder::find", [&] {
      Source source(image, params.rgb);
      Settings settings;
      settings.threshold = params.threshold;
      settings.margin = params.margin;
      settings.minSide = params.minSide;
      settings.maxScale = params.maxScale;
      std::vector<Rect> rects;
      scores.clear();
      for (const engine::detect::Box& face : search(source, settings)) {
        const auto [x, y, width, height] = engine::detect::withMargin(face.rect, face.margin);
        rects.push_back(Rect(x, y, width, height) & Rect(Point(), image.size()));
        scores.push_back(static_cast<float>(*face.score));
      }
      return rects;
    });
  }

 private:
  /// A build or a card that cannot search leaves it to the CPU.
  std::vector<engine::detect::Box> search(Source& source, const Settings& settings) const {
    const engine::PixelFormat bgr{engine::Sample::U8, engine::Layout::Bgr};
    if (source.onDevice() && source.view().info.format.withBlueFirst(true) == bgr) {
      Settings onGpu = settings;
      onGpu.device = engine::detect::Device::Cuda;
      try {
        engine::cuda::synchronize(nullptr);  // As a download would.
        return finder_->find(source.view(), onGpu);
      } catch (const engine::Error& error) {
        if (error.code() != engine::ErrorCode::NoGpu) throw;
      }
    }
    return finder_->find(source.onHost(), settings);
  }

  std::unique_ptr<engine::detect::Finder> finder_;
};

}  // namespace

FaceParams::FaceParams()
    : threshold(engine::detect::kFaceThreshold),
      margin(0.25),
      minSide(Settings().minSide),
      maxScale(Settings().maxScale),
      rgb(false) {}

FaceFinder::~FaceFinder() = default;

bool FaceFinder::isAvailable() {
  return engine::detect::canFindFaces();
}

Ptr<FaceFinder> FaceFinder::create(const String& path) {
  return guard("FaceFinder::create", [&] { return makePtr<Finder>(path); });
}

}  // namespace cv::chaoscrypt
