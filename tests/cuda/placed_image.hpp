#pragma once

#include "support/images.hpp"

namespace chaoscrypt::test {

/// Where an image lies in its buffer.
struct Placement {
  std::size_t offset;
  std::size_t padding;  ///< Between rows.

  std::size_t bytesFor(const ImageInfo& info) const {
    return offset + (info.rowBytes() + padding) * info.height - padding;
  }
  ImageView view(const ImageInfo& info, std::uint8_t* buffer) const {
    return {info, buffer + offset, info.rowBytes() + padding};
  }
};

/// Pairs of source and result: continuous, odd in every way, and aligned for 2 and 4 bytes only.
inline constexpr std::pair<Placement, Placement> kPlacements[] = {
    {{0, 0}, {0, 0}}, {{3, 5}, {9, 2}}, {{2, 6}, {4, 12}}};

/// An image in a buffer that ends with its last pixel, with noise between its rows.
struct PlacedImage {
  PlacedImage(const ImageInfo& info, Placement where, std::uint64_t seed)
      : buffer({static_cast<int>(where.bytesFor(info)), 1, kGray8}),
        view(where.view(info, buffer.view().data)) {
    fillNoise(buffer.view(), seed);
  }
  PlacedImage(ConstImageView pixels, Placement where, std::uint64_t seed)
      : PlacedImage(pixels.info, where, seed) {
    copyImage(pixels, view);
  }

  Image buffer;
  ImageView view;
};

}  // namespace chaoscrypt::test
