#include "backend/gather.hpp"

#include <cstring>
#include <type_traits>

#include "chaoscrypt/host_device.hpp"

namespace chaoscrypt {
namespace {

/// Moves a power of two of bytes for each pixel; the next pixel overwrites the excess.
template <std::size_t Move, class PixelBytes>
void gather(const std::uint8_t* from, const std::uint16_t* offsets, std::size_t count, PixelBytes pixelBytes,
            std::uint8_t* to) {
  // Loads are the scarce unit, so one fetches four offsets.
  for (; count >= 4; count -= 4, offsets += 4) {
    std::uint64_t four = 0;
    std::memcpy(&four, offsets, sizeof four);
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < 4; ++i, four >>= 16, to += pixelBytes) std::memcpy(to, from + (four & 0xffff), Move);
  }
  for (; count > 0; --count, ++offsets, to += pixelBytes) std::memcpy(to, from + *offsets, Move);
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
