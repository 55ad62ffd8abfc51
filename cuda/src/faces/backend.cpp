#include "chaoscrypt/cuda/faces.hpp"

#include "chaoscrypt/cuda/free_memory.hpp"
#include "chaoscrypt/error.hpp"
#include "faces/pyramid.hpp"
#include "faces/tiling.hpp"

namespace chaoscrypt::cuda {
namespace {

/// Sixteen 1080p frames.
constexpr std::uint64_t kPixelsAtOnce = 1 << 25;

class GpuFaces : public detect::FaceBackend {
 public:
  GpuFaces(const detect::Weights& weights, int device, std::size_t memoryBytes, std::uint32_t batchPatches)
      : card_{device, deviceLimits(device), batchPatches, faces::Network(weights),
              Lender<faces::Workspace>(memoryBytes)} {}

  std::unique_ptr<detect::Pyramid> openAll(const std::vector<detect::Scene>& scenes) const override {
    return faces::openPyramid(card_, scenes);
  }

  std::uint64_t pixelsAtOnce() const override { return kPixelsAtOnce; }

  void releaseMemory() const override { card_.workspaces.release(); }

 private:
  mutable faces::Card card_;
};

}  // namespace

std::unique_ptr<detect::FaceBackend> openFaces(const detect::Weights& weights, const FaceOptions& options) {
  const std::uint32_t patches = options.batchPixels / (faces::kPatch * faces::kPatch);
  if (patches < faces::kLeastBatchPatches || options.batchPixels > 1U << 28)
    throw Error(ErrorCode::BadArgument, "a batch must have from 2^20 to 2^28 pixels.");
  const std::size_t memoryBytes = std::min(options.memoryBytes, freeDeviceBytes() / 4 * 3);
  return std::make_unique<GpuFaces>(weights, currentDevice(), memoryBytes, patches);
}

}  // namespace chaoscrypt::cuda
