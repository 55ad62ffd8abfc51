// Any picture as the 8-bit colours that a detector was trained on.
#pragma once

#include <cstdint>

#include "chaoscrypt/image.hpp"

namespace chaoscrypt::detect {

enum class Transparency : std::uint8_t {
  Ignored,  ///< Colours under transparent pixels show, as they do to anyone who removes the alpha channel.
  OnGray,   ///< Both black and white marks on a transparent ground show.
};

/// As 8-bit BGR. Other depths are stretched over the values that occur, since 12-bit data in 16 bits, or
/// floats up to 255, would otherwise be all black or all white.
Image eightBitBgr(ConstImageView picture, Transparency transparency);

}  // namespace chaoscrypt::detect
