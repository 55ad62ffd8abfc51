// Ovals as regions. An oval is given by its bounds, which can reach outside the image.
#pragma once

#include <vector>

#include "chaoscrypt/region.hpp"

namespace chaoscrypt {

/// Measures from an oval's centre in its radii. It works in integers, so that a region and its paint agree on
/// every pixel, on any processor.
struct OvalAxes {
  static constexpr std::int64_t kRadius = 4096;

  /// Throws BadArgument for bounds without area, or beyond any image.
  explicit OvalAxes(const Rect& bounds);

  CHAOSCRYPT_SHARED std::int64_t across(int x) const { return (2LL * x + 1 - twiceX) * stepX / (1LL << 32); }
  CHAOSCRYPT_SHARED std::int64_t down(int y) const { return (2LL * y + 1 - twiceY) * stepY / (1LL << 32); }
  /// The square of a point's distance, which is at most kRadius inside the oval.
  static CHAOSCRYPT_SHARED std::int64_t reach(std::int64_t across, std::int64_t down) {
    return (across * across + down * down) / kRadius;
  }

  std::int64_t twiceX;  ///< Of the centre.
  std::int64_t twiceY;
  std::int64_t stepX;
  std::int64_t stepY;
};

/// The pixels whose centres lie in any of the ovals.
Region regionOfOvals(const std::vector<Rect>& bounds, int width, int height);

/// The pixels of `region` that `other` does not have.
Region without(const Region& region, const Region& other);

/// Those that touch along an edge are one part. They come in the order of their first pixels.
std::vector<Region> partsOf(const Region& region);

/// For each span, the first span of its part.
std::vector<std::uint32_t> firstSpansOfParts(const Region& region);

}  // namespace chaoscrypt
