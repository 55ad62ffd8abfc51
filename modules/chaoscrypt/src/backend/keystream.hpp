// Picks the vector unit that XORs the chaos keystreams into a band.
#pragma once

#include <cstddef>
#include <cstdint>

#include "chaoscrypt/chaos/keystream.hpp"
#include "chaoscrypt/cpu.hpp"

namespace chaoscrypt {

/// The keystreams come in groups of blocks, so a buffer is rounded up to this many bytes.
inline constexpr std::size_t kKeystreamGroupBytes = 1024;

/// XORs the chaos keystreams into one band.
struct KeystreamJob {
  const chaos::KeystreamKey* key;
  std::uint64_t firstBlock;
  std::uint8_t* bytes;
  std::size_t size;
  /// Memory that is needed next. It is prefetched, as the keystreams leave the memory system idle.
  struct {
    const std::uint8_t* data;
    std::size_t size;
  } upcoming[2];
};

using KeystreamFunction = void (*)(const KeystreamJob&);

/// Throws BadArgument for a unit that this processor lacks.
KeystreamFunction keystreamFunction(VectorUnit unit);

void xorPortable(const KeystreamJob& job);
void xorAvx2(const KeystreamJob& job);
void xorAvx512(const KeystreamJob& job);

}  // namespace chaoscrypt
