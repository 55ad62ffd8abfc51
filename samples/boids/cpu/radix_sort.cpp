#include "cpu/radix_sort.hpp"

#include <omp.h>

#include <algorithm>
#include <cstddef>
#include <utility>

namespace chaoscrypt::boids {
namespace {

/// A thread's counters then fit its first-level cache.
constexpr int kMostDigitBits = 11;
constexpr std::size_t kLeastChunk = 4096;

/// Each chunk counts its digits, learns where its share of each digit starts, and moves its pairs there.
void sortByDigit(const KeyedIndices& from, KeyedIndices& to, int shift, int digitBits) {
  const std::size_t count = from.keys.size();
  const std::size_t chunks = std::clamp<std::size_t>(count / kLeastChunk, 1, omp_get_max_threads());
  const std::size_t digits = std::size_t{1} << digitBits;
  std::vector<std::uint32_t> slots(chunks * digits);
  const auto forEachPair = [&](const auto& visit) {
#pragma omp parallel for if (chunks > 1)
    for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
      const std::size_t end = count * (chunk + 1) / chunks;
      for (std::size_t i = count * chunk / chunks; i < end; ++i) {
        visit(i, slots[chunk * digits + (from.keys[i] >> shift & (digits - 1))]);
      }
    }
  };

  forEachPair([](std::size_t /*i*/, std::uint32_t& slot) { ++slot; });
  std::uint32_t next = 0;
  for (std::size_t digit = 0; digit < digits; ++digit) {
    for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
      const std::uint32_t share = std::exchange(slots[chunk * digits + digit], next);
      next += share;
    }
  }
  forEachPair([&](std::size_t i, std::uint32_t& slot) {
    const std::uint32_t target = slot++;
    to.keys[target] = from.keys[i];
    to.indices[target] = from.indices[i];
  });
}

}  // namespace

void radixSort(KeyedIndices& pairs, KeyedIndices& spare, int bits) {
  spare.resize(pairs.keys.size());
  const int passes = (bits + kMostDigitBits - 1) / kMostDigitBits;
  const int digitBits = (bits + passes - 1) / passes;
  for (int pass = 0; pass < passes; ++pass) {
    sortByDigit(pairs, spare, pass * digitBits, digitBits);
    std::swap(pairs, spare);
  }
}

}  // namespace chaoscrypt::boids
