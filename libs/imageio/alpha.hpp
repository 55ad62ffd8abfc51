// Between premultiplied colours, which some files store, and the plain ones that all else expects.
#pragma once

#include <algorithm>
#include <cstring>

#include "chaoscrypt/image.hpp"

namespace chaoscrypt::imageio {

/// Replaces each colour sample of a row by `change(colour, alpha, opaque)`, unless its pixel is opaque.
template <class Change>
void changeTranslucent(std::uint8_t* row, const ImageInfo& image, Change change) {
  const std::size_t size = image.format.sampleBytes();
  const std::size_t colourBytes = image.format.colours() * size;
  const std::uint64_t opaque = image.format.fullScale();
  for (int x = 0; x < image.width; ++x, row += colourBytes + size) {
    std::uint64_t alpha = 0;
    std::memcpy(&alpha, row + colourBytes, size);
    for (std::size_t at = 0; alpha != opaque && at < colourBytes; at += size) {
      std::uint64_t colour = 0;
      std::memcpy(&colour, row + at, size);
      colour = change(colour, alpha, opaque);
      std::memcpy(row + at, &colour, size);
    }
  }
}

inline bool canPremultiply(PixelFormat format) {
  return format.hasAlpha() && (format.sample == Sample::U8 || format.sample == Sample::U16);
}

/// True if premultiply() gives the row back: it is opaque, or of such a format with no colour above its
/// alpha.
inline bool unpremultiply(std::uint8_t* row, const ImageInfo& image) {
  bool exact = true;
  changeTranslucent(row, image, [&](std::uint64_t colour, std::uint64_t alpha, std::uint64_t opaque) {
    exact = exact && colour <= alpha && canPremultiply(image.format);
    return alpha == 0 ? 0 : std::min(opaque, (colour * opaque + alpha / 2) / alpha);
  });
  return exact;
}

inline void premultiply(std::uint8_t* row, const ImageInfo& image) {
  changeTranslucent(row, image, [](std::uint64_t colour, std::uint64_t alpha, std::uint64_t opaque) {
    return (colour * alpha + opaque / 2) / opaque;
  });
}

}  // namespace chaoscrypt::imageio
