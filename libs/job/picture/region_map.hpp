// A region as one byte for each pixel, for work that asks about many single pixels.
#pragma once

#include "chaoscrypt/region.hpp"

namespace chaoscrypt::job {

class RegionMap {
 public:
  explicit RegionMap(const Region& region) : mask_({region.imageWidth(), region.imageHeight(), {}}) {
    region.toMask(mask_.view());
  }

  bool isInPicture(int x, int y) const {
    return x >= 0 && y >= 0 && x < mask_.info().width && y < mask_.info().height;
  }
  bool has(int x, int y) const { return isInPicture(x, y) && mask_.view().row(y)[x] != 0; }

  /// How much of another region of the same picture it has, from 0 to 1. Of an empty one, 0.
  double shareOf(const Region& other) const {
    std::uint64_t missing = 0;
    other.forEachRun(0, other.pixelCount(), [&](std::size_t x, std::size_t y, std::size_t length) {
      const std::uint8_t* run = mask_.view().row(y) + x;
      missing += std::count(run, run + length, 0);
    });
    return other.empty() ? 0 : 1 - static_cast<double>(missing) / static_cast<double>(other.pixelCount());
  }
  bool holds(const Region& other) const { return shareOf(other) == 1; }
  bool meets(const Region& other) const { return shareOf(other) > 0; }

 private:
  Image mask_;
};

}  // namespace chaoscrypt::job
