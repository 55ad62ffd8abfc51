#pragma once

#include <cstdint>
#include <vector>

namespace chaoscrypt::boids {

struct KeyedIndices {
  std::vector<std::uint32_t> keys;
  std::vector<std::uint32_t> indices;

  void resize(std::size_t count) {
    keys.resize(count);
    indices.resize(count);
  }
};

/// A stable sort by the low `bits` (1 to 32) of the keys, on OpenMP. Higher bits must be 0. `spare` is
/// scratch.
void radixSort(KeyedIndices& pairs, KeyedIndices& spare, int bits);

}  // namespace chaoscrypt::boids
