// Makes a picture smaller, with a known bound on how far a pixel spreads.
#pragma once

#include "chaoscrypt/image.hpp"

namespace chaoscrypt::imageio {

/// How far from its place a pixel's value spreads in scaledDown(), in pixels of the result.
inline constexpr int kScalingReach = 4;

/// The size with the same proportions.
ImageInfo withLongSide(ImageInfo image, std::int64_t side);

/// With a Lanczos filter of three lobes. `image` has unsigned samples of 8 or 16 bits.
Image scaledDown(ConstImageView image, int width, int height, int threads);

}  // namespace chaoscrypt::imageio
