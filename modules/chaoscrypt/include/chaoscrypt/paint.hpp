// Paints over a region, for a copy that can be shown. A real blur or mosaic can be undone, so no style reads
// a covered pixel.
#pragma once

#include <array>
#include <cstdint>

#include "chaoscrypt/region.hpp"

namespace chaoscrypt {

/// The values are those of cv::chaoscrypt::PaintStyle.
enum class PaintStyle {
  Smooth,  ///< Filled from the surroundings, which looks like a blur. Gray where there are none.
  Solid,
  Noise,  ///< A coarse mosaic from the chaos maps.
};

struct PaintOptions {
  PaintStyle style = PaintStyle::Smooth;
  /// For Solid: the colour channels in memory order, of 255.
  std::array<std::uint8_t, 3> colour{};
  std::uint32_t seed = 0;  ///< For Noise.
  int threads = 0;         ///< As CpuOptions::threads.
};

/// Throws BadArgument for what paint() does not take.
void requirePaintable(PixelFormat format, PaintStyle style);

/// Takes gray or RGB pixels of 8 or 16 bits, with or without alpha. The time grows with the region, not with
/// the image.
void paint(ImageView image, const Region& region, const PaintOptions& options = {});

}  // namespace chaoscrypt
