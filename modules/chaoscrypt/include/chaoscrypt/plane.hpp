#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "chaoscrypt/chaos/henon.hpp"

namespace chaoscrypt {

/// A row fits in a GPU's shared memory, and in a CPU's first-level cache.
inline constexpr std::uint32_t kMaxRowBytes = 32768;
/// 255 blocks: with the block that makes its Poly1305 key, a band fills whole warps.
inline constexpr std::uint32_t kBandBytes = 16320;
/// Keystream blocks set aside for each band.
inline constexpr std::uint32_t kBlocksPerBand = kMaxRowBytes / 64;

struct PermutationKey {
  chaos::HenonKey rows;
  chaos::HenonKey columns;
};

/// A rectangle that the cipher works on. Row y holds `width` covered pixels from number `first + y * stride`.
struct Plane {
  std::uint32_t number = 0;
  std::uint32_t firstBand = 0;  ///< Bands of all earlier planes.
  std::uint64_t first = 0;
  std::uint64_t stride = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint32_t pixelBytes = 0;
  PermutationKey key{};

  std::uint32_t rowBytes() const { return width * pixelBytes; }
  std::uint32_t bandRows() const { return std::clamp(kBandBytes / rowBytes(), 1U, height); }
  std::uint32_t bandCount() const { return (height + bandRows() - 1) / bandRows(); }
  /// Only the last band can be short.
  std::uint32_t rowsOfBand(std::uint32_t band) const {
    return std::min(bandRows(), height - band * bandRows());
  }
  std::uint64_t rowStart(std::uint32_t y) const { return first + y * stride; }
  std::uint64_t firstBlock(std::uint32_t band) const {
    return std::uint64_t{firstBand + band} * kBlocksPerBand;
  }
};

/// The plane that holds the band with this running number.
inline const Plane& planeOfBand(const std::vector<Plane>& planes, std::uint32_t band) {
  return *(std::partition_point(planes.begin(), planes.end(),
                                [band](const Plane& plane) { return plane.firstBand <= band; }) -
           1);
}

}  // namespace chaoscrypt
