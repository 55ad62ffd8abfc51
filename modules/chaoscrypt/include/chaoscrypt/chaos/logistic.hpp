#pragma once

#include "chaoscrypt/chaos/lanes.hpp"

namespace chaoscrypt::chaos {

/// On the GPU a dot product picks them: a shift would queue for the pipe that ChaCha20 fills.
template <int Bits, class Word>
CHAOSCRYPT_SHARED Word topBits(Word word) {
  static_assert(Bits == 8 || Bits == 16);
#ifdef __CUDA_ARCH__
  return Bits == 8 ? __dp4a(word, 1U << 24, 0U) : __dp2a_lo(word, 1U << 8, 0U);
#else
  return word >> (32 - Bits);
#endif
}

/// The logistic map with r = 4, in Q0.32. A counter disturbs the low byte, which breaks short cycles.
template <class Lanes>
struct Logistic {
  using Word = typename Lanes::Word;
  Word counter, x;

  CHAOSCRYPT_SHARED void step() {
    counter += 0x9e3779b9U;
    x = (Lanes::highUnsigned(x, ~x) << 2) ^ topBits<8>(counter);
  }

  /// The raw state is far from uniform, so it is mixed.
  CHAOSCRYPT_SHARED Word word() const { return (x ^ topBits<16>(x)) * 0x7feb352dU; }
};

}  // namespace chaoscrypt::chaos
