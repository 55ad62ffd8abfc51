// The only file that includes CUB, which is slow to compile.
#include "gpu/radix_sort.hpp"

#include <cub/device/device_radix_sort.cuh>
#include <utility>

namespace chaoscrypt::boids {

DeviceRadixSort::DeviceRadixSort(std::uint32_t count, int bits)
    : count_(count),
      bits_(bits),
      keys_(count),
      indices_(count),
      spareKeys_(count),
      spareIndices_(count),
      scratch_(callCub(nullptr, 0)) {}

void DeviceRadixSort::sort() {
  callCub(scratch_.data(), scratch_.bytes());
}

std::size_t DeviceRadixSort::callCub(void* scratch, std::size_t scratchBytes) {
  cub::DoubleBuffer<std::uint32_t> keys(keys_.data(), spareKeys_.data());
  cub::DoubleBuffer<std::uint32_t> indices(indices_.data(), spareIndices_.data());
  cuda::check(cub::DeviceRadixSort::SortPairs(scratch, scratchBytes, keys, indices, count_, 0, bits_),
              "sorting agents by cell");
  if (keys.selector != 0) std::swap(keys_, spareKeys_);
  if (indices.selector != 0) std::swap(indices_, spareIndices_);
  return scratchBytes;
}

}  // namespace chaoscrypt::boids
