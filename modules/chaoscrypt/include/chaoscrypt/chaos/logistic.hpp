#pragma once

#include "chaoscrypt/chaos/lanes.hpp"

namespace chaoscrypt::chaos {

template <class Word>
CHAOSCRYPT_SHARED Word topByte(Word word) {
#ifdef __CUDA_ARCH__
  return __dp4a(word, 1U << 24, 0U);  // A shift would queue for the pipe that ChaCha20 fills.
#else
  return word >> 24;
#endif
}

/// The logistic map with r = 4, in Q0.32. A counter disturbs the low byte, which breaks short cycles.
template <class Lanes>
struct Logistic {
  using Word = typename Lanes::Word;
  Word counter, x;

  CHAOSCRYPT_SHARED void step() {
    counter += 0x9e3779b9U;
    x = (Lanes::highUnsigned(x, ~x) << 2) ^ topByte(counter);
  }

  /// The raw state is far from uniform, so it is mixed.
  CHAOSCRYPT_SHARED Word word() const { return (x ^ x >> 16) * 0x7feb352dU; }
};

}  // namespace chaoscrypt::chaos
