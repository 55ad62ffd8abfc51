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

  /// The raw state is far from uniform, so it is mixed.
  CHAOSCRYPT_SHARED Word word() const { return (x ^ x >> 16) * 0x7feb352dU; }
};

}  // namespace chaoscrypt::chaos
