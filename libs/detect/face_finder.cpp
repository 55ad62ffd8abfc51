// The Finder for faces: it chooses the back end on which each picture is searched.
#include <algorithm>
#include <atomic>
#include <mutex>

#include "detect/faces/cpu_backend.hpp"
#include "detect/faces/search.hpp"
#include "detect/models.hpp"
#include "detect/modules.hpp"
#include "files/input_file.hpp"

namespace chaoscrypt::detect {
namespace {

constexpr bool kReadsModels = CHAOSCRYPT_HAVE_PROTOZERO != 0;
constexpr std::uint64_t kMostModelBytes = 64 << 20;
constexpr Module kCuda{"cuda", "chaoscryptOpenCudaFaces", "search on a GPU", "CUDA"};

/// One processor searches about this many pixels while CUDA starts.
constexpr double kStartUpPixels = 8e6;
/// A single search keeps no more processors busy.
constexpr int kMostProcessors = 8;

class FaceFinder : public Finder {
 public:
  explicit FaceFinder(Weights weights) : weights_(std::move(weights)), cpu_(openCpuFaces(weights_)) {}

  std::vector<std::string> labels() const override { return {"face"}; }

  std::vector<Box> find(ConstImageView picture, const FindSettings& settings) const override {
    return findInEach({picture}, settings).front();
  }

  std::vector<std::vector<Box>> findInEach(const std::vector<Scene>& scenes,
                                           const FindSettings& settings) const override {
    const auto searchOn = [&](const FaceBackend& backend) { return searchFaces(backend, scenes, settings); };
    if (settings.device == Device::Cuda ||
        std::any_of(scenes.begin(), scenes.end(), [](const Scene& scene) { return scene.onDevice; }))
      return searchOn(*gpu(Device::Cuda));
    if (settings.device == Device::Auto && !gpuFailed_ && paysForGpu(scenes, settings)) {
      try {
        if (const FaceBackend* backend = gpu(Device::Auto)) return searchOn(*backend);
      } catch (const Error& error) {
        if (error.code() == ErrorCode::BadArgument) throw;
        const bool isFirst = !gpuFailed_.exchange(true);
        if (isFirst && error.code() != ErrorCode::NoGpu && settings.gpuFailed) settings.gpuFailed(error);
      }
    }
    return searchOn(*cpu_);
  }

  bool takesDevicePixels() const override { return kCuda.isBuilt(); }

  bool usesGpu() const override { return started_ != nullptr && !gpuFailed_; }

  void releaseMemory() const override {
    if (const FaceBackend* backend = started_) backend->releaseMemory();
  }

 private:
  /// Nothing says how much work is to come. Waiting until the work so far has taken as long as the start
  /// loses at most that time.
  bool paysForGpu(const std::vector<Scene>& scenes, const FindSettings& settings) const {
    for (const Scene& scene : scenes) {
      const double scale = std::min(firstScale(scene, settings), 1.0);
      pixels_ += static_cast<std::uint64_t>(static_cast<double>(scene.info().pixels()) * scale * scale);
    }
    return static_cast<double>(pixels_) >= kStartUpPixels * std::min(processorCount(), kMostProcessors);
  }

  /// Starts it if need be. Null for Device::Auto while another thread does that, so that the CPU goes on.
  const FaceBackend* gpu(Device device) const {
    const std::unique_lock lock =
        device == Device::Auto ? std::unique_lock(starting_, std::try_to_lock) : std::unique_lock(starting_);
    if (lock.owns_lock() && !gpu_) {
      if (!kCuda.isBuilt())
        throw Error(ErrorCode::NoGpu, "this build cannot use a GPU: it was made without CUDA.");
      kCuda.load<decltype(chaoscryptOpenCudaFaces)>()(weights_, gpu_);
      started_ = gpu_.get();
    }
    return started_;
  }

  Weights weights_;
  std::unique_ptr<FaceBackend> cpu_;
  mutable std::mutex starting_;
  mutable std::unique_ptr<FaceBackend> gpu_;
  mutable std::atomic<const FaceBackend*> started_{nullptr};
  mutable std::atomic<bool> gpuFailed_{false};
  mutable std::atomic<std::uint64_t> pixels_{0};
};

}  // namespace

bool canFindFaces() {
  return kReadsModels;
}

Weights loadWeights(const std::string& modelPath) {
  if constexpr (kReadsModels) {
    const InputFile file(modelPath.empty() ? findModel(kFaceModel) : modelPath);
    return readWeights(file.bytesAt(0, kMostModelBytes), file.name());
  }
  throw Error(ErrorCode::System, "this build cannot find faces: it was made without protozero.");
}

std::unique_ptr<Finder> openFaceFinder(const std::string& modelPath) {
  return std::make_unique<FaceFinder>(loadWeights(modelPath));
}

}  // namespace chaoscrypt::detect
