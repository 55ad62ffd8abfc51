#pragma once

#include <cstdint>

#include "chaoscrypt/chaos/logistic.hpp"
#include "chaoscrypt/chaos/lorenz.hpp"

namespace chaoscrypt::chaos {

inline constexpr std::uint32_t kBlockBytes = 64;

struct KeystreamKey {
  std::uint32_t words[5];
};

/// The orbits of one 64-byte block. Every block is seeded by itself, so blocks run in any order.
template <class Lanes>
struct BlockOrbits {
  Lorenz<Lanes> lorenz;
  Logistic<Lanes> logistic;

  /// XORs the keystreams into word `i` of the block. Words come in order. Each orbit is one chain of
  /// multiplications, so their steps alternate.
  CHAOSCRYPT_SHARED void xorWord(int i, typename Lanes::Word& word, bool withLorenz = true,
                                 bool withLogistic = true) {
    if (i % 3 == 0) lorenz.step();
    logistic.step();
    if (withLorenz) word ^= lorenz.word(i % 3);
    if (withLogistic) word ^= logistic.word();
  }

  CHAOSCRYPT_SHARED void xorKeystreams(typename Lanes::Word (&words)[16], bool withLorenz = true,
                                       bool withLogistic = true) {
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < 16; ++i) xorWord(i, words[i], withLorenz, withLogistic);
  }
};

template <class Lanes>
CHAOSCRYPT_SHARED BlockOrbits<Lanes> seedBlock(const KeystreamKey& key, typename Lanes::Word blockLow,
                                               typename Lanes::Word blockHigh) {
  const auto seed0 = nextSeed(blockHigh, blockLow, key.words[0]);
  const auto seed1 = nextSeed(seed0, blockLow, key.words[1]);
  const auto seed2 = nextSeed(seed1, blockLow, key.words[2]);
  const auto seed3 = nextSeed(seed2, blockLow, key.words[3]);
  const auto seed4 = nextSeed(seed3, blockLow, key.words[4]);
  return {Lorenz<Lanes>(seed0, seed1, seed2), Logistic<Lanes>{seed3, seed4}};
}

CHAOSCRYPT_SHARED void xorBlock(const KeystreamKey& key, std::uint64_t block, std::uint32_t (&words)[16]) {
  seedBlock<OneLane>(key, static_cast<std::uint32_t>(block), static_cast<std::uint32_t>(block >> 32))
      .xorKeystreams(words);
}

}  // namespace chaoscrypt::chaos
