// Paints over a region, for a copy that can be shown. A real blur or mosaic can be undone, so no style but
// Tinted reads a covered pixel.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "chaoscrypt/region.hpp"

namespace chaoscrypt {

/// The values are those of cv::chaoscrypt::PaintStyle.
enum class PaintStyle {
  Smooth,  ///< Filled from the surroundings, which looks like a blur. Gray where there are none.
  Solid,
  Noise,    ///< A coarse mosaic from the chaos maps.
  Frosted,  ///< Ovals look like frosted glass, lit by their surroundings. All else is Smooth.
  Tinted,   ///< The same, in one coarsely rounded colour of what each oval hides.
};

/// In the order of PaintStyle.
inline constexpr std::array<std::string_view, 5> kPaintStyleNames{"smooth", "solid", "noise", "frosted",
                                                                  "tinted"};
std::optional<PaintStyle> paintStyleNamed(std::string_view name);

/// The colour channels in memory order, of 255.
using Colour = std::array<std::uint8_t, 3>;

struct Oval {
  Rect bounds;
  std::optional<Colour> tint{};  ///< For Tinted, in place of tintOf().
};

/// What a gray image holds. The planes of a YUV frame are painted one by one.
enum class Component { Light, BlueDifference, RedDifference };

struct PaintOptions {
  PaintStyle style = PaintStyle::Frosted;
  Colour colour{};         ///< For Solid.
  std::uint32_t seed = 0;  ///< For Noise.
  int threads = 0;         ///< As CpuOptions::threads.
  /// For Frosted and Tinted: the ovals among the region. Each is opaque within, and fades outside itself. A
  /// larger one lies over a smaller one.
  std::vector<Oval> ovals{};
  Region clear{};  ///< Pixels outside the region that no oval touches.
  Component component = Component::Light;
};

/// Throws BadArgument for what paint() does not take.
void requirePaintable(PixelFormat format, PaintStyle style);

/// Takes gray or RGB pixels of 8 or 16 bits, with or without alpha. The time grows with the region, not with
/// the image.
void paint(ImageView image, const Region& region, const PaintOptions& options = {});

/// The colour that Tinted gives an oval. None if its middle lies outside the image, or is transparent.
std::optional<Colour> tintOf(ConstImageView image, const Rect& oval, Component component = Component::Light);

}  // namespace chaoscrypt
