#include <cub/device/device_radix_sort.cuh>

#include "chaoscrypt/cuda/launch.cuh"
#include "gpu_peers.hpp"

namespace chaoscrypt::bench {
namespace {

using cuda::check;

/// Swaps `count` pixels that lie `step` bytes apart.
__global__ void swapKernel(std::uint8_t* first, std::uint8_t* second, std::size_t step,
                           std::size_t pixelBytes, std::uint32_t count) {
  if (cuda::threadX() >= count) return;
  for (std::size_t i = cuda::threadX() * step; i < cuda::threadX() * step + pixelBytes; ++i) {
    const std::uint8_t byte = first[i];
    first[i] = second[i];
    second[i] = byte;
  }
}

__global__ void xorKernel(std::uint8_t* bytes, const std::uint8_t* keystream, std::size_t count) {
  for (std::size_t i = cuda::threadX(); i < count; i += gridDim.x * blockDim.x) bytes[i] ^= keystream[i];
}

template <class Key>
void sortByTopBits(void* scratch, std::size_t& scratchBytes, const Key* keys, Key* sorted, int count) {
  check(cub::DeviceRadixSort::SortKeys(scratch, scratchBytes, keys, sorted, count, 8 * sizeof(Key) - 32),
        "CUB's radix sort");
}

}  // namespace

void encryptTextbookOnGpu(const TextbookOrbits& orbits, std::uint8_t* pixels) {
  const std::size_t bytes = orbits.logistic.size();
  const std::size_t pixel = orbits.pixelBytes;
  const std::size_t row = orbits.width * pixel;
  const cuda::Memory memory = cuda::allocateDevice(2 * bytes);
  std::uint8_t* const image = memory.get();
  check(cudaMemcpy(image, pixels, bytes, cudaMemcpyDefault), "uploading");
  for (const TextbookOrbits::Swap& swap : orbits.swaps) {
    cuda::launch(swapKernel, cuda::linear(orbits.width), nullptr, image + swap.row * row,
                 image + swap.otherRow * row, pixel, pixel, orbits.width);
    cuda::launch(swapKernel, cuda::linear(orbits.height), nullptr, image + swap.column * pixel,
                 image + swap.otherColumn * pixel, row, pixel, orbits.height);
  }
  for (const std::vector<std::uint8_t>* keystream : {&orbits.logistic, &orbits.lorenz}) {
    check(cudaMemcpy(image + bytes, keystream->data(), bytes, cudaMemcpyDefault), "uploading");
    cuda::launch(xorKernel, cuda::linear(1 << 20), nullptr, image, image + bytes, bytes);
  }
  check(cudaMemcpy(pixels, image, bytes, cudaMemcpyDefault), "downloading");
}

void radixSort(void* scratch, std::size_t& scratchBytes, const std::uint32_t* keys, std::uint32_t* sorted,
               int count) {
  sortByTopBits(scratch, scratchBytes, keys, sorted, count);
}

void radixSort(void* scratch, std::size_t& scratchBytes, const std::uint64_t* keys, std::uint64_t* sorted,
               int count) {
  sortByTopBits(scratch, scratchBytes, keys, sorted, count);
}

std::size_t freeDeviceMemory() {
  std::size_t available = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&available, &total), "asking for free memory");
  return available;
}

}  // namespace chaoscrypt::bench
