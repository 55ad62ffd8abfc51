#include "chaoscrypt/cuda/launch.cuh"

namespace chaoscrypt::cuda {
namespace {

struct SwapJob {
  std::uint8_t* pixels;
  std::size_t pitch;
  std::uint32_t width, height, pixelBytes, sampleBytes;
  Launch geometry;
};

__global__ void swapKernel(const SwapJob job) {
  const std::uint32_t each = job.geometry.pixelsPerThread.x;
  for (std::uint32_t y = threadY(); y < job.height; y += gridDim.y * blockDim.y) {
    for (std::uint32_t i = 0; i < each; ++i) {
      // A lead pixel's number wraps around, to beyond any width.
      const std::uint32_t x = threadX() * each + i - job.geometry.leadPixels;
      if (x >= job.width) continue;
      std::uint8_t* const red = job.pixels + y * job.pitch + std::size_t{x} * job.pixelBytes;
      for (std::uint32_t byte = 0; byte < job.sampleBytes; ++byte) {
        const std::uint8_t value = red[byte];
        red[byte] = red[2 * job.sampleBytes + byte];
        red[2 * job.sampleBytes + byte] = value;
      }
    }
  }
}

}  // namespace

void swapRedAndBlueAsync(ImageView image, Stream stream) {
  SwapJob job{image.data,
              image.stride,
              static_cast<std::uint32_t>(image.info.width),
              static_cast<std::uint32_t>(image.info.height),
              static_cast<std::uint32_t>(image.info.format.pixelBytes()),
              static_cast<std::uint32_t>(image.info.format.sampleBytes()),
              {}};
  const auto offset = static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(image.data) % kUnitBytes);
  job.geometry = planLaunch({job.width, job.height, job.pixelBytes, offset}, deviceLimits(currentDevice()));
  launch(swapKernel, {job.geometry.grid, job.geometry.block}, stream, job);
}

}  // namespace chaoscrypt::cuda
