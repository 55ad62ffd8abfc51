#pragma once

#include "chaoscrypt/chaos/lanes.hpp"

namespace chaoscrypt::chaos {

/// The Lorenz system (sigma 10, rho 28, beta 8/3) in Q8.24, by Euler steps of 1/64; steps of 1/32 diverge.
/// Six steps do not amplify differences: the output looks random because seeds and products are mixed.
template <class Lanes>
struct Lorenz {
  using Word = typename Lanes::Word;
  Word x, y, z;

  CHAOSCRYPT_SHARED Lorenz(Word seed0, Word seed1, Word seed2)
      : x((seed0 >> 5) + (4U << 24)), y(Lanes::shiftSigned(seed1, 3)), z((seed2 >> 4) + (8U << 24)) {}

  CHAOSCRYPT_SHARED void step() {
    const Word nextX = x + Lanes::shiftSigned(y - x, 3) + Lanes::shiftSigned(y - x, 5);
    const Word nextY = y + (Lanes::highSigned(x, (28U << 24) - z) << 2) - Lanes::shiftSigned(y, 6);
    z = z + (Lanes::highSigned(x, y) << 2) - Lanes::highSigned(z, Word{} + 178956971U);
    x = nextX;
    y = nextY;
  }

  /// A state gives three words.
  CHAOSCRYPT_SHARED Word word(int which) const {
    if (which == 0) return x * y + Lanes::rotate16(z);
    return which == 1 ? y * z + Lanes::rotate16(x) : z * x + Lanes::rotate16(y);
  }
};

}  // namespace chaoscrypt::chaos
