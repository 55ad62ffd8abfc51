#pragma once

#include <optional>
#include <vector>

#include "chaoscrypt/carrier.hpp"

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
  /// The channel that holds the writer's colour c.
  std::size_t channel(std::size_t c) const { return swapped && c % 2 == 0 ? 2 - c : c; }
};

struct FoundTrailer {
  Reading reading;
  Trailer trailer;
};

struct TrailerSearch {
  std::optional<FoundTrailer> found;  ///< One that matches the image.
  std::optional<Trailer> misfit;      ///< One that is whole, but made for another size.
  int newerVersion = 0;
};

/// Tries every reading on the first copy of the trailer, and then, if `thorough`, on the second.
TrailerSearch searchTrailer(ConstImageView image, bool thorough);

/// The footers that an image has, by what the first copy of its trailer says.
int countLayers(ConstImageView image);

/// Whether the trailer's magic number lies anywhere in the image's rows.
bool holdsMagic(ConstImageView image);

}  // namespace chaoscrypt
