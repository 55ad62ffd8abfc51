// The lossless changes that other tools make to an image, and that a reader undoes.
#pragma once

#include <vector>

#include "chaoscrypt/image.hpp"

namespace chaoscrypt {

/// One guess at the lossless changes that other tools have made to a cipher image.
struct Reading {
  bool transposed = false;
  bool flippedX = false;
  bool flippedY = false;
  std::size_t colours = 0;  ///< That the writer used: 1 where gray was stored as RGB.
  bool swapped = false;     ///< Red and blue.
  bool widened = false;     ///< From 8 bits to 16.

  /// Every guess that the format allows, the unchanged image first.
  static std::vector<Reading> allFor(PixelFormat seen);

  int width(const ImageInfo& seen) const { return transposed ? seen.height : seen.width; }
  int height(const ImageInfo& seen) const { return transposed ? seen.width : seen.height; }
  /// The pixel that the writer put at (x, y).
  const std::uint8_t* pixel(ConstImageView seen, std::size_t x, std::size_t y) const;
  /// The part of the image that holds the writer's first `rows` rows, and where that starts in it.
  struct Part {
    int x, y, width, height;
  };
  Part firstRows(const ImageInfo& seen, int rows) const {
    const int start = flippedY ? height(seen) - rows : 0;
    return transposed ? Part{start, 0, rows, seen.height} : Part{0, start, seen.width, rows};
  }
  /// The channel that holds the writer's colour c.
  std::size_t channel(std::size_t c) const { return swapped && c % 2 == 0 ? 2 - c : c; }
};

}  // namespace chaoscrypt
