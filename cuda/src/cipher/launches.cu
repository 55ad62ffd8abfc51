#include "chaoscrypt/cuda/launch.cuh"
#include "cipher/launches.hpp"
#include "kernels/device_block.cuh"

namespace chaoscrypt::cuda {
namespace {

// The bounds hold a thread to 64 registers.
template <Direction Way, class Element>
__global__ __launch_bounds__(256, 4) void bandKernel(const __grid_constant__ BandJob job) {
  extern __shared__ Unit stage[];
  __shared__ BandState state;
  if constexpr (Way == Direction::Seal) {
    sealBand<Element>(DeviceBlock{}, job, blockIdx.x, state, reinterpret_cast<std::uint8_t*>(stage));
  } else {
    openBand<Element>(DeviceBlock{}, job, blockIdx.x, state, reinterpret_cast<std::uint8_t*>(stage));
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

__global__ void henonRanksKernel(const chaos::HenonKey key, std::uint64_t* ranks, std::uint32_t count) {
  if (threadX() < count) ranks[threadX()] = chaos::henonRank(key, threadX());
}

__global__ void placesKernel(const PlaceTableJob job, std::uint32_t bandPixels) {
  if (threadX() < bandPixels) fillPlaces(job, threadX());
}

}  // namespace

void launchBands(Direction direction, const BandJob& job, std::uint32_t bands, std::uint32_t elementBytes,
                 Stream stream) {
  launch(direction == Direction::Seal ? bandKernelFor<Direction::Seal>(elementBytes)
                                      : bandKernelFor<Direction::Open>(elementBytes),
         {{bands, 1}, {job.threads, 1}, stageBytes(job.bandRows * job.rowBytes)}, stream, job);
}

void launchRegion(const RegionLaunch& region, Stream stream) {
  launch(regionKernel, {region.launch.grid, region.launch.block}, stream, region.job);
}

void launchHenonRanks(const chaos::HenonKey& key, std::uint64_t* ranks, std::uint32_t count, Stream stream) {
  launch(henonRanksKernel, linear(count), stream, key, ranks, count);
}

void launchPlaces(const PlaceTableJob& job, std::uint32_t bandPixels, Stream stream) {
  launch(placesKernel, linear(bandPixels), stream, job, bandPixels);
}

}  // namespace chaoscrypt::cuda
