#pragma once

#include <cstdint>

#include "chaoscrypt/host_device.hpp"

/// The maps use wrapping 32-bit integers only, so every compiler and device draws the same orbits.
/// Each is written once over `Lanes`: one word here and on the GPU, a vector of words in the OpenMP back end.
namespace chaoscrypt::chaos {

struct OneLane {
  using Word = std::uint32_t;

  static CHAOSCRYPT_SHARED Word highUnsigned(Word a, Word b) {
#ifdef __CUDA_ARCH__
    return __umulhi(a, b);
#else
    return static_cast<Word>(std::uint64_t{a} * b >> 32);
#endif
  }
  static CHAOSCRYPT_SHARED Word highSigned(Word a, Word b) {
#ifdef __CUDA_ARCH__
    return static_cast<Word>(__mulhi(static_cast<int>(a), static_cast<int>(b)));
#else
    return static_cast<Word>(std::int64_t{static_cast<std::int32_t>(a)} * static_cast<std::int32_t>(b) >> 32);
#endif
  }
  static CHAOSCRYPT_SHARED Word shiftSigned(Word a, int bits) {
    return static_cast<Word>(static_cast<std::int32_t>(a) >> bits);
  }
  static CHAOSCRYPT_SHARED Word rotate16(Word a) {
    return a << 16 | a >> 16;
  }
};

/// Chris Wellons's public-domain lowbias32.
template <class Word>
CHAOSCRYPT_SHARED Word mix(Word h) {
  h = (h ^ h >> 16) * 0x7feb352dU;
  h = (h ^ h >> 15) * 0x846ca68bU;
  return h ^ h >> 16;
}

/// The next seed of a block or an index, from the seed before it and one key word.
template <class Word>
CHAOSCRYPT_SHARED Word nextSeed(Word previous, Word counter, std::uint32_t keyWord) {
  return mix(previous + (counter ^ keyWord));
}

}  // namespace chaoscrypt::chaos
