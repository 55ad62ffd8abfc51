// The keystream loop, written once for every vector unit.
#pragma once

#include "backend/keystream.hpp"

// Each file that includes this is compiled for its own instruction set. Such a file calls no inline function
// that could be emitted and shared, since the linker might hand that copy to a processor without the
// instructions.
namespace chaoscrypt {

/// `Lanes` gives a vector Word with one block a lane, and xorBlocks, which turns lanes back into blocks.
template <class Lanes>
CHAOSCRYPT_SHARED void xorWithLanes(const KeystreamJob& job) {
  using Word = typename Lanes::Word;
  constexpr std::uint32_t kLanes = sizeof(Word) / 4;
  constexpr std::size_t kGroupBytes = std::size_t{kLanes} * chaos::kBlockBytes;
  static_assert(kKeystreamGroupBytes % kGroupBytes == 0);

  // A band's blocks share their high word.
  const Word high = Word{} + static_cast<std::uint32_t>(job.firstBlock >> 32);
  Word low{};
  for (std::uint32_t lane = 0; lane < kLanes; ++lane)
    low[lane] = static_cast<std::uint32_t>(job.firstBlock) + lane;

  // The next group is seeded a turn ahead, so that its chain of multiplications overlaps this group's.
  chaos::BlockOrbits<Lanes> next = chaos::seedBlock<Lanes>(*job.key, low, high);
  for (std::size_t start = 0; start < job.size; start += kGroupBytes) {
    chaos::BlockOrbits<Lanes> orbits = next;
    low += kLanes;
    next = chaos::seedBlock<Lanes>(*job.key, low, high);
    for (const auto& [data, size] : job.upcoming) {
      for (std::size_t line = start; line < start + kGroupBytes && line < size; line += 64)
        __builtin_prefetch(data + line, 0, 2);
    }
    Word words[16] = {};
    orbits.xorKeystreams(words);
    Lanes::xorBlocks(words, job.bytes + start);
  }
}

}  // namespace chaoscrypt
