// The keystreams with AVX2.
#include <immintrin.h>

#include "backend/keystream_lanes.hpp"

namespace chaoscrypt {
namespace {

struct EightLanes {
  using Word = std::uint32_t __attribute__((vector_size(32)));

  static CHAOSCRYPT_SHARED __m256i raw(Word a) { return reinterpret_cast<__m256i>(a); }
  static CHAOSCRYPT_SHARED __m256i oddLanes(Word a) { return _mm256_srli_epi64(raw(a), 32); }
  static CHAOSCRYPT_SHARED Word highHalves(__m256i even, __m256i odd) {
    return reinterpret_cast<Word>(_mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xaa));
  }

  static CHAOSCRYPT_SHARED Word highUnsigned(Word a, Word b) {
    return highHalves(_mm256_mul_epu32(raw(a), raw(b)), _mm256_mul_epu32(oddLanes(a), oddLanes(b)));
  }
  static CHAOSCRYPT_SHARED Word highSigned(Word a, Word b) {
    return highHalves(_mm256_mul_epi32(raw(a), raw(b)), _mm256_mul_epi32(oddLanes(a), oddLanes(b)));
  }
  static CHAOSCRYPT_SHARED Word shiftSigned(Word a, int bits) {
    return reinterpret_cast<Word>(_mm256_srai_epi32(raw(a), bits));
  }
  static CHAOSCRYPT_SHARED Word rotate16(Word a) {
    const Word order{0x01000302, 0x05040706, 0x09080b0a, 0x0d0c0f0e,
                     0x01000302, 0x05040706, 0x09080b0a, 0x0d0c0f0e};
    return reinterpret_cast<Word>(_mm256_shuffle_epi8(raw(a), raw(order)));
  }

  /// Result i holds four words of block i in its lower half, and of block i + 4 in its upper half.
  static CHAOSCRYPT_SHARED void transposeFour(const Word* words, __m256i (&out)[4]) {
    const __m256i low01 = _mm256_unpacklo_epi32(raw(words[0]), raw(words[1]));
    const __m256i low23 = _mm256_unpacklo_epi32(raw(words[2]), raw(words[3]));
    const __m256i high01 = _mm256_unpackhi_epi32(raw(words[0]), raw(words[1]));
    const __m256i high23 = _mm256_unpackhi_epi32(raw(words[2]), raw(words[3]));
    out[0] = _mm256_unpacklo_epi64(low01, low23);
    out[1] = _mm256_unpackhi_epi64(low01, low23);
    out[2] = _mm256_unpacklo_epi64(high01, high23);
    out[3] = _mm256_unpackhi_epi64(high01, high23);
  }

  static CHAOSCRYPT_SHARED void xorInto(std::uint8_t* bytes, __m256i keystream) {
    auto* at = reinterpret_cast<__m256i*>(bytes);
    _mm256_storeu_si256(at, _mm256_xor_si256(_mm256_loadu_si256(at), keystream));
  }

  static CHAOSCRYPT_SHARED void xorBlocks(const Word (&words)[16], std::uint8_t* bytes) {
    CHAOSCRYPT_UNROLL
    for (std::size_t half = 0; half < 2; ++half) {
      __m256i first[4];
      __m256i second[4];
      transposeFour(words + 8 * half, first);
      transposeFour(words + 8 * half + 4, second);
      CHAOSCRYPT_UNROLL
      for (std::size_t i = 0; i < 4; ++i) {
        xorInto(bytes + 64 * i + 32 * half, _mm256_permute2x128_si256(first[i], second[i], 0x20));
        xorInto(bytes + 64 * (i + 4) + 32 * half, _mm256_permute2x128_si256(first[i], second[i], 0x31));
      }
    }
  }
};

}  // namespace

void xorAvx2(const KeystreamJob& job) {
  xorWithLanes<EightLanes, 0, 1>(job);
}

}  // namespace chaoscrypt
