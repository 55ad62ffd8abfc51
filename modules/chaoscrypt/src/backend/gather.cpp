#include "backend/gather.hpp"

#include <cstring>
#include <type_traits>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "image/sample_word.hpp"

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

#ifdef __x86_64__
/// Four pixels of three bytes go out in one store, whose last four bytes later pixels overwrite. Returns how
/// many it took, and leaves at least one.
[[gnu::target("sse4.1")]] std::size_t gatherTriplesInFours(const std::uint8_t* from,
                                                           const std::uint16_t* offsets, std::size_t count,
                                                           std::uint8_t* to) {
  const __m128i closeGaps = _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
  const std::size_t taken = count < 2 ? 0 : (count - 2) / 4 * 4;
#pragma GCC unroll 2
  for (std::size_t i = 0; i < taken; i += 4) {
    const auto* const pairs = reinterpret_cast<const std::uint8_t*>(offsets + i);
    const auto first = loadWord<std::uint32_t>(pairs);
    const auto second = loadWord<std::uint32_t>(pairs + 4);
    const __m128i pixels =
        _mm_setr_epi32(loadWord<int>(from + (first & 0xffff)), loadWord<int>(from + (first >> 16)),
                       loadWord<int>(from + (second & 0xffff)), loadWord<int>(from + (second >> 16)));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(to + 3 * i), _mm_shuffle_epi8(pixels, closeGaps));
  }
  return taken;
}
#endif

void gatherTriples(const std::uint8_t* from, const std::uint16_t* offsets, std::size_t count,
                   std::uint8_t* to) {
  std::size_t taken = 0;
#ifdef __x86_64__
  if (__builtin_cpu_supports("sse4.1")) taken = gatherTriplesInFours(from, offsets, count, to);
#endif
  gather<4>(from, offsets + taken, count - taken, Fixed<3>{}, to + 3 * taken);
}

}  // namespace

void gatherPixels(const std::uint8_t* from, const std::uint16_t* offsets, std::size_t count,
                  std::size_t pixelBytes, std::uint8_t* to) {
  if (pixelBytes == 1) return gather<1>(from, offsets, count, Fixed<1>{}, to);
  if (pixelBytes == 2) return gather<2>(from, offsets, count, Fixed<2>{}, to);
  if (pixelBytes == 3) return gatherTriples(from, offsets, count, to);
  if (pixelBytes == 4) return gather<4>(from, offsets, count, Fixed<4>{}, to);
  if (pixelBytes <= 8) return gather<8>(from, offsets, count, pixelBytes, to);
  if (pixelBytes <= 16) return gather<16>(from, offsets, count, pixelBytes, to);
  return gather<kGatherSlack>(from, offsets, count, pixelBytes, to);
}

}  // namespace chaoscrypt
