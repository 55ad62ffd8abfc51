#pragma once

#include "chaoscrypt/image.hpp"
#include "files/output_file.hpp"

/// The lossy steps of the robust form. Images are continuous, gray or RGB with or without alpha, in 8 or 16
/// bits.
namespace chaoscrypt::cli {

/// How far from its place a pixel's value spreads in scaledDown(), in pixels of the result.
inline constexpr int kScalingReach = 4;

Image scaledDown(ConstImageView image, int width, int height);

/// Without metadata. What is transparent becomes white. The bytes are checked by reading them back.
void writeJpeg(OutputFile& file, ConstImageView image, int quality);

}  // namespace chaoscrypt::cli
