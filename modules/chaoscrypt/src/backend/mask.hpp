#pragma once

#include <cstddef>
#include <cstdint>

#include "chaoscrypt/chaos/keystream.hpp"
#include "chaoscrypt/cpu.hpp"

namespace chaoscrypt {

/// A mask works in groups of blocks, so its buffer is rounded up to this many bytes.
inline constexpr std::size_t kMaskGroupBytes = 1024;

/// XORs the chaos keystreams into one band.
struct MaskJob {
  const chaos::MaskKey* key;
  std::uint64_t firstBlock;
  std::uint8_t* bytes;
  std::size_t size;
  /// Memory that is needed next. It is fetched meanwhile, as masking leaves the memory system idle.
  const std::uint8_t* upcoming;
  std::size_t upcomingSize;
};

using MaskFunction = void (*)(const MaskJob&);

/// Throws BadArgument for a unit that this processor lacks.
MaskFunction maskFunction(VectorUnit unit);

void maskPortable(const MaskJob& job);
void maskAvx2(const MaskJob& job);
void maskAvx512(const MaskJob& job);

}  // namespace chaoscrypt
