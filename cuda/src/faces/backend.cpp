#include "chaoscrypt/cuda/faces.hpp"

#include "chaoscrypt/cuda/check.hpp"
#include "chaoscrypt/error.hpp"
#include "faces/pyramid.hpp"
#include "faces/tiling.hpp"

namespace chaoscrypt::cuda {
namespace {

std::size_t freeDeviceBytes() {
  std::size_t available = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&available, &total), "asking for free memory");
  return available;
}

class GpuFaces : public detect::FaceBackend {
 public:
  GpuFaces(const detect::Weights& weights, int device, std::size_t memoryBytes, std::uint32_t batchPatches)
      : card_{device, deviceLimits(device), batchPatches, faces::Network(weights),
              faces::Workspaces(memoryBytes, faces::pinnedBytesOfPyramid())} {}

  std::unique_ptr<detect::Pyramid> open(ConstImageView picture) const override {
    validate(picture);
    if (picture.info.format.withBlueFirst(true) != PixelFormat{Sample::U8, Layout::Bgr})
      throw Error(ErrorCode::BadArgument,
                  "the GPU finds faces in 8-bit RGB or BGR, not in " + picture.info.format.name() + ".");
    return faces::openPyramid(card_, picture);
  }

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
