#pragma once

#include <cstdint>

#include "chaoscrypt/host_device.hpp"

namespace chaoscrypt {

/// A horizontal run of covered pixels.
struct Span {
  std::uint32_t x;
  std::uint32_t width;
  std::uint32_t before;  ///< Covered pixels to its left.
};

/// Neighbouring rows that have the same spans.
struct Slab {
  std::uint64_t before;  ///< Covered pixels above it.
  std::uint32_t y;
  std::uint32_t height;
  std::uint32_t firstSpan;
  std::uint32_t spanCount;
  std::uint32_t rowPixels;
};

/// Finds covered pixels by their number in raster order, in host or device memory.
struct RegionIndex {
  const Slab* slabs;
  const Span* spans;
  std::uint32_t slabCount;

  struct Place {
    std::uint32_t x, y, slab, span;
  };

  /// `number` is below the region's pixel count.
  CHAOSCRYPT_SHARED Place find(std::uint64_t number) const {
    const std::uint32_t s = lastAtOrBefore(slabs, slabCount, number);
    const Slab& slab = slabs[s];
    const std::uint64_t row = (number - slab.before) / slab.rowPixels;
    const auto column = static_cast<std::uint32_t>(number - slab.before - row * slab.rowPixels);
    const std::uint32_t span =
        slab.firstSpan + lastAtOrBefore(spans + slab.firstSpan, slab.spanCount, column);
    return {spans[span].x + column - spans[span].before, slab.y + static_cast<std::uint32_t>(row), s, span};
  }

 private:
  template <class Entry>
  static CHAOSCRYPT_SHARED std::uint32_t lastAtOrBefore(const Entry* entries, std::uint32_t count,
                                                        std::uint64_t number) {
    std::uint32_t low = 0;
    while (count > 1) {
      const std::uint32_t half = count / 2;
      if (entries[low + half].before <= number) low += half;
      count -= half;
    }
    return low;
  }
};

}  // namespace chaoscrypt
