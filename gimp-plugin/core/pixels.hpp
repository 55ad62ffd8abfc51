#pragma once

#include "chaoscrypt/image.hpp"
#include "chaoscrypt/region.hpp"

/// Exact changes of an image's shape. They move bytes and convert none, whatever the sample type.
namespace chaoscrypt::plugin {

/// The part of `image` under `window`, with alpha added or dropped. Beyond the image it is transparent black.
Image reframed(ConstImageView image, const Rect& window, bool withAlpha);

bool isOpaque(ConstImageView image, const Rect& part);
/// Whether every pixel beyond `part` is transparent.
bool isClearOutside(ConstImageView image, const Rect& part);

/// The transparent pixels that are not black, apart from those in `except`.
Region hiddenColours(ConstImageView image, const Region& except);
void eraseHiddenColours(ImageView image);

/// Adds the pixels of one row for which `holds(x)`, from column `left` up to `right`.
template <class Predicate>
void addRow(Region::Builder& builder, int y, int left, int right, Predicate holds) {
  for (int x = left; x < right; ++x) {
    const int start = x;
    while (x < right && holds(x)) ++x;
    if (x > start) builder.addSpan(start, x);
  }
  builder.closeRows(y, 1);
}

inline bool isZero(const std::uint8_t* bytes, std::size_t count) {
  return std::all_of(bytes, bytes + count, [](std::uint8_t byte) { return byte == 0; });
}

}  // namespace chaoscrypt::plugin
