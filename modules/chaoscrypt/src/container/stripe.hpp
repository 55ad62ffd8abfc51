#pragma once

#include <optional>

#include "chaoscrypt/image.hpp"

/// A coarse black and white bar code at the top of a footer. Nothing depends on it. It outlives JPEG,
/// resizing and colour conversion, so that a refusal can say which of them happened.
namespace chaoscrypt {

/// 0 for an image too small to carry one.
int stripeRows(const ImageInfo& image);
void drawStripe(ImageView rows, bool robust = false);

/// What a stripe says of the image that it was drawn in.
struct StripeFacts {
  int widthLowBits = 0;  ///< The lowest 16.
  std::size_t sampleBytes = 0;
  std::size_t colours = 0;
  bool robust = false;
  bool flat = false;  ///< Its cells still hold just two values, which lossy compression does not leave.
};
std::optional<StripeFacts> findStripe(ConstImageView image);

}  // namespace chaoscrypt
