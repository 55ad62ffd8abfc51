#pragma once

#include "chaoscrypt/chaos/lanes.hpp"

namespace chaoscrypt::chaos {

/// The logistic map with r = 4, in Q0.32. A counter disturbs the low byte, which breaks short cycles.
template <class Lanes>
struct Logistic {
  using Word = typename Lanes::Word;
  Word counter, x;

  CHAOSCRYPT_SHARED void step() {
    counter += 0x9e3779b9U;
    x = (Lanes::highUnsigned(x, ~x) << 2) ^ (counter >> 24);
  }

  /// XORs one block of keystream into `words`. The raw state is far from uniform, so it is mixed.
  CHAOSCRYPT_SHARED void mask(Word (&words)[16]) {
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < 16; ++i) {
      step();
      words[i] ^= (x ^ x >> 16) * 0x7feb352dU;
    }
  }
};

}  // namespace chaoscrypt::chaos
