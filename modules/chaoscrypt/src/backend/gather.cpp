#include "backend/gather.hpp"

#include <cstring>
#include <type_traits>

namespace chaoscrypt {
namespace {

/// Moves a power of two of bytes for each pixel; the next pixel, being more than half that, overwrites the
/// excess.
template <std::size_t Move, class PixelBytes>
void gather(const std::uint8_t* from, const std::uint16_t* offsets, std::size_t count, PixelBytes pixelBytes,
            std::uint8_t* to) {
  const std::size_t last = count - 1;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < last; ++i) std::memcpy(to + i * pixelBytes, from + offsets[i], Move);
  std::memcpy(to + last * pixelBytes, from + offsets[last], pixelBytes);
}

template <std::size_t N>
using Fixed = std::integral_constant<std::size_t, N>;

}  // namespace

void gatherPixels(const std::uint8_t* from, const std::uint16_t* offsets, std::size_t count,
                  std::size_t pixelBytes, std::uint8_t* to) {
  if (pixelBytes == 1) return gather<1>(from, offsets, count, Fixed<1>{}, to);
  if (pixelBytes == 2) return gather<2>(from, offsets, count, Fixed<2>{}, to);
  if (pixelBytes == 3) return gather<4>(from, offsets, count, Fixed<3>{}, to);
  if (pixelBytes == 4) return gather<4>(from, offsets, count, Fixed<4>{}, to);
  if (pixelBytes <= 8) return gather<8>(from, offsets, count, pixelBytes, to);
  if (pixelBytes <= 16) return gather<16>(from, offsets, count, pixelBytes, to);
  return gather<kGatherSlack>(from, offsets, count, pixelBytes, to);
}

}  // namespace chaoscrypt
