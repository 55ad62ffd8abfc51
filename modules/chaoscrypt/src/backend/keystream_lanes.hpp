// The keystream loop, written once for every vector unit.
#pragma once

#include "backend/keystream.hpp"

// Each file that includes this is compiled for its own instruction set. Such a file calls no inline function
// that could be emitted and shared, since the linker might hand that copy to a processor without the
// instructions.
namespace chaoscrypt {

/// `Lanes` gives a vector Word with one block a lane, and xorBlocks, which turns lanes back into blocks. A
/// group has a vector for each of the `Way`s, whose chains of multiplications overlap.
template <class Lanes, std::uint32_t... Way>
CHAOSCRYPT_SHARED void xorWithLanes(const KeystreamJob& job) {
  using Word = typename Lanes::Word;
  using Orbits = chaos::BlockOrbits<Lanes>;
  constexpr std::uint32_t kLanes = sizeof(Word) / 4;
  constexpr std::uint32_t kWays = sizeof...(Way);
  constexpr std::size_t kVectorBytes = std::size_t{kLanes} * chaos::kBlockBytes;
  constexpr std::size_t kGroupBytes = kWays * kVectorBytes;
  static_assert(kKeystreamGroupBytes % kGroupBytes == 0);

  // A band's blocks share their high word.
  const Word high = Word{} + static_cast<std::uint32_t>(job.firstBlock >> 32);
  Word low{};
  for (std::uint32_t lane = 0; lane < kLanes; ++lane)
    low[lane] = static_cast<std::uint32_t>(job.firstBlock) + lane;

  // The next group is seeded a turn ahead, so that its chains overlap this group's too.
  Orbits next[] = {chaos::seedBlock<Lanes>(*job.key, low + Way * kLanes, high)...};
  for (std::size_t start = 0; start < job.size; start += kGroupBytes) {
    Orbits orbits[] = {next[Way]...};
    low += kWays * kLanes;
    ((next[Way] = chaos::seedBlock<Lanes>(*job.key, low + Way * kLanes, high)), ...);
    for (const auto& [data, size] : job.upcoming) {
      for (std::size_t line = start; line < start + kGroupBytes && line < size; line += 64)
        __builtin_prefetch(data + line, 0, 2);
    }
    Word words[kWays][16] = {};
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < 16; ++i) (orbits[Way].xorWord(i, words[Way][i]), ...);
    (Lanes::xorBlocks(words[Way], job.bytes + start + Way * kVectorBytes), ...);
  }
}

}  // namespace chaoscrypt
