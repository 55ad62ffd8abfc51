#pragma once

#include <cstddef>
#include <cstdint>

namespace chaoscrypt {

/// A gather may read this far past a pixel.
inline constexpr std::size_t kGatherSlack = 32;

/// Lays the pixels that start at `from + offsets[i]` one after another at `to`. There is at least one.
void gatherPixels(const std::uint8_t* from, const std::uint16_t* offsets, std::size_t count,
                  std::size_t pixelBytes, std::uint8_t* to);

}  // namespace chaoscrypt
