// GCC 12 warns about the undefined vectors inside its own intrinsics.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif
#include <immintrin.h>

#include "backend/keystream_lanes.hpp"

namespace chaoscrypt {
namespace {

struct SixteenLanes {
  using Word = std::uint32_t __attribute__((vector_size(64)));

  static CHAOSCRYPT_SHARED __m512i raw(Word a) { return reinterpret_cast<__m512i>(a); }
  static CHAOSCRYPT_SHARED __m512i oddLanes(Word a) { return _mm512_shuffle_epi32(raw(a), _MM_PERM_DDBB); }
  static CHAOSCRYPT_SHARED Word highHalves(__m512i even, __m512i odd) {
    return reinterpret_cast<Word>(_mm512_mask_shuffle_epi32(odd, 0x5555, even, _MM_PERM_DDBB));
  }

  static CHAOSCRYPT_SHARED Word highUnsigned(Word a, Word b) {
    return highHalves(_mm512_mul_epu32(raw(a), raw(b)), _mm512_mul_epu32(oddLanes(a), oddLanes(b)));
  }
  static CHAOSCRYPT_SHARED Word highSigned(Word a, Word b) {
    return highHalves(_mm512_mul_epi32(raw(a), raw(b)), _mm512_mul_epi32(oddLanes(a), oddLanes(b)));
  }
  static CHAOSCRYPT_SHARED Word shiftSigned(Word a, int bits) {
    return reinterpret_cast<Word>(_mm512_srai_epi32(raw(a), bits));
  }
  static CHAOSCRYPT_SHARED Word rotate16(Word a) {
    return reinterpret_cast<Word>(_mm512_rol_epi32(raw(a), 16));
  }

  /// Quarter q of result i holds four words of block 4 q + i.
  static CHAOSCRYPT_SHARED void transposeFour(const Word* words, __m512i (&out)[4]) {
    const __m512i low01 = _mm512_unpacklo_epi32(raw(words[0]), raw(words[1]));
    const __m512i low23 = _mm512_unpacklo_epi32(raw(words[2]), raw(words[3]));
    const __m512i high01 = _mm512_unpackhi_epi32(raw(words[0]), raw(words[1]));
    const __m512i high23 = _mm512_unpackhi_epi32(raw(words[2]), raw(words[3]));
    out[0] = _mm512_unpacklo_epi64(low01, low23);
    out[1] = _mm512_unpackhi_epi64(low01, low23);
    out[2] = _mm512_unpacklo_epi64(high01, high23);
    out[3] = _mm512_unpackhi_epi64(high01, high23);
  }

  static CHAOSCRYPT_SHARED void xorInto(std::uint8_t* bytes, __m512i keystream) {
    _mm512_storeu_si512(bytes, _mm512_xor_si512(_mm512_loadu_si512(bytes), keystream));
  }

  static CHAOSCRYPT_SHARED void xorBlocks(const Word (&words)[16], std::uint8_t* bytes) {
    __m512i parts[4][4];
    CHAOSCRYPT_UNROLL
    for (std::size_t part = 0; part < 4; ++part) transposeFour(words + 4 * part, parts[part]);
    CHAOSCRYPT_UNROLL
    for (std::size_t i = 0; i < 4; ++i) {
      const __m512i even01 = _mm512_shuffle_i32x4(parts[0][i], parts[1][i], 0x88);
      const __m512i even23 = _mm512_shuffle_i32x4(parts[2][i], parts[3][i], 0x88);
      const __m512i odd01 = _mm512_shuffle_i32x4(parts[0][i], parts[1][i], 0xdd);
      const __m512i odd23 = _mm512_shuffle_i32x4(parts[2][i], parts[3][i], 0xdd);
      xorInto(bytes + 64 * i, _mm512_shuffle_i32x4(even01, even23, 0x88));
      xorInto(bytes + 64 * (i + 4), _mm512_shuffle_i32x4(odd01, odd23, 0x88));
      xorInto(bytes + 64 * (i + 8), _mm512_shuffle_i32x4(even01, even23, 0xdd));
      xorInto(bytes + 64 * (i + 12), _mm512_shuffle_i32x4(odd01, odd23, 0xdd));
    }
  }
};

}  // namespace

void xorAvx512(const KeystreamJob& job) {
  xorWithLanes<SixteenLanes, 0>(job);
}

}  // namespace chaoscrypt
