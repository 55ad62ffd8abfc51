#pragma once

#include <malloc.h>

#include <cstring>

#include "chaoscrypt/region.hpp"
#include "support/images.hpp"

/// For the tests that are too slow or too large for every run.
namespace chaoscrypt::test {

/// Over 4 GiB, even without the corner that hugeRegion leaves out.
inline constexpr ImageInfo kHuge{40000, 36000, kRgb8};

inline Region hugeRegion() {
  return Region::fromRects({{100, 0, kHuge.width, 100}, {0, 100, kHuge.width, kHuge.height}}, kHuge.width,
                           kHuge.height);
}

/// Rows that all differ, and need no second image to be checked against.
class HugePattern {
 public:
  void fill(ImageView image) const {
    for (int y = 0; y < kHuge.height; ++y) std::memcpy(image.row(y), row(y), kHuge.rowBytes());
  }
  int matchingRows(ConstImageView image) const {
    int rows = 0;
    for (int y = 0; y < kHuge.height; ++y)
      rows += std::memcmp(image.row(y), row(y), kHuge.rowBytes()) == 0 ? 1 : 0;
    return rows;
  }

 private:
  const std::uint8_t* row(int y) const { return noise_.view().data + y; }

  Image noise_ = noise({kHuge.width + kHuge.height, 1, kRgb8});
};

inline std::size_t heapBytes() {
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

/// A region that takes another size and place in each of some thousand frames.
inline Region movingRegion(int frame) {
  return Region::fromRects(
      {{frame % 13, frame % 7, 1 + frame % 47, 1 + frame % 43}, {50, 50, frame % 2 * 9, 9}}, 64, 64);
}

}  // namespace chaoscrypt::test
