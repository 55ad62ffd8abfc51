#pragma once

#include <cstdint>

#include "gpu/device_array.hpp"

namespace chaoscrypt::boids {

/// A stable sort of keys and indices by the low bits of the keys, and its memory.
class DeviceRadixSort {
 public:
  DeviceRadixSort(std::uint32_t count, int bits);

  /// Fill these before sort(), and ask for them again after it.
  std::uint32_t* keys() const { return keys_.data(); }
  std::uint32_t* indices() const { return indices_.data(); }

  /// Queues the work on the default stream.
  void sort();

 private:
  /// With no scratch, it sorts nothing and returns the bytes that it needs.
  std::size_t callCub(void* scratch, std::size_t scratchBytes);

  std::uint32_t count_;
  int bits_;
  DeviceArray<std::uint32_t> keys_;
  DeviceArray<std::uint32_t> indices_;
  DeviceArray<std::uint32_t> spareKeys_;
  DeviceArray<std::uint32_t> spareIndices_;
  DeviceArray<std::uint8_t> scratch_;
};

}  // namespace chaoscrypt::boids
