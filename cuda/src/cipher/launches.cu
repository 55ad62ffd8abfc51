#include "chaoscrypt/cuda/launch.cuh"
#include "cipher/launches.hpp"
#include "kernels/device_block.cuh"

namespace chaoscrypt::cuda {
namespace {

// Four blocks of 288 threads leave a thread 56 registers, with which a multiprocessor takes as many bands as
// its shared memory does. Turing holds only 1024 threads.
#if __CUDA_ARCH__ >= 800
constexpr int kBoundingThreads = 288;
#else
constexpr int kBoundingThreads = 256;
#endif

template <Direction Way, class Element>
__global__ __launch_bounds__(kBoundingThreads, 4) void bandKernel(const __grid_constant__ BandJob job) {
  extern __shared__ Unit stage[];
  __shared__ BandState state;
  CHAOSCRYPT_ROLLED
  for (std::uint32_t band = blockIdx.x; band * job.bandRows < job.height; band += gridDim.x) {
    if constexpr (Way == Direction::Seal) {
      sealBand<Element>(DeviceBlock{}, job, band, state, reinterpret_cast<std::uint8_t*>(stage));
    } else {
      openBand<Element>(DeviceBlock{}, job, band, state, reinterpret_cast<std::uint8_t*>(stage));
    }
  }
}

template <Direction Way>
auto bandKernelFor(std::uint32_t elementBytes) {
  if (elementBytes == 1) return bandKernel<Way, std::uint8_t>;
  return elementBytes == 2 ? bandKernel<Way, std::uint16_t> : bandKernel<Way, std::uint32_t>;
}

__global__ void regionKernel(const __grid_constant__ RegionJob job) {
  moveRegion(job, threadX(), threadY(), gridDim.y * blockDim.y);
}

__global__ void placesKernel(const PlaceTableJob job, std::uint32_t bandPixels) {
  if (threadX() < bandPixels) fillPlaces(job, threadX());
}

}  // namespace

void launchBands(Direction direction, const BandJob& job, std::uint32_t blocks, std::uint32_t elementBytes,
                 Stream stream) {
  launch(direction == Direction::Seal ? bandKernelFor<Direction::Seal>(elementBytes)
                                      : bandKernelFor<Direction::Open>(elementBytes),
         {{blocks, 1}, {job.threads, 1}, stageBytes(job.bandRows * job.rowBytes)}, stream, job);
}

void launchRegion(const RegionLaunch& region, Stream stream) {
  launch(regionKernel, {region.launch.grid, region.launch.block}, stream, region.job);
}

void launchPlaces(const PlaceTableJob& job, std::uint32_t bandPixels, Stream stream) {
  launch(placesKernel, linear(bandPixels), stream, job, bandPixels);
}

}  // namespace chaoscrypt::cuda
