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
/// many it took, and leaves at least one. It is encoded for AVX, since after OpenSSL's Poly1305 for AVX-512
/// the older encoding takes twice as long.
[[gnu::target("avx")]] std::size_t gatherTriplesInFours(const std::uint8_t* from,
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

/// The same for sixteen at a time. Only Intel's gather instruction is faster than single loads.
[[gnu::target("avx512bw")]] std::size_t gatherTriplesInSixteens(const std::uint8_t* from,
                                                                const std::uint16_t* offsets,
                                                                std::size_t count, std::uint8_t* to) {
  constexpr __mmask16 kAll =
      0xffff;  // The unmasked forms start from undefined vectors, of which GCC 12 warns.
  const __m512i closeGaps = _mm512_set4_epi32(0, 0x0e0d0c0a, 0x09080605, 0x04020100);
  const __m512i joinQuarters = _mm512_set_epi32(0, 0, 0, 0, 14, 13, 12, 10, 9, 8, 6, 5, 4, 2, 1, 0);
  const std::size_t taken = count < 6 ? 0 : (count - 6) / 16 * 16;
  for (std::size_t i = 0; i < taken; i += 16) {
    const __m512i places =
        _mm512_maskz_cvtepu16_epi32(kAll, _mm256_loadu_si256(reinterpret_cast<const __m256i*>(offsets + i)));
    const __m512i pixels = _mm512_mask_i32gather_epi32(_mm512_setzero_si512(), kAll, places, from, 1);
    _mm512_storeu_si512(to + 3 * i, _mm512_maskz_permutexvar_epi32(kAll, joinQuarters,
                                                                   _mm512_shuffle_epi8(pixels, closeGaps)));
  }
  return taken;
}
#endif

void gatherTriples(const std::uint8_t* from, const std::uint16_t* offsets, std::size_t count,
                   std::uint8_t* to) {
  std::size_t taken = 0;
#ifdef __x86_64__
  if (__builtin_cpu_is("intel") && __builtin_cpu_supports("avx512bw"))
    taken = gatherTriplesInSixteens(from, offsets, count, to);
  if (__builtin_cpu_supports("avx"))
    taken += gatherTriplesInFours(from, offsets + taken, count - taken, to + 3 * taken);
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
