#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace chaoscrypt::bench {

/// What the textbook cipher's orbits give for one image.
struct TextbookOrbits {
  /// One for each Hénon point: two rows and two columns that change places.
  struct Swap {
    int row, otherRow, column, otherColumn;
  };

  int width;
  int height;
  std::size_t pixelBytes;
  std::vector<Swap> swaps;
  std::vector<std::uint8_t> logistic;
  std::vector<std::uint8_t> lorenz;
};

}  // namespace chaoscrypt::bench
