#pragma once

#include "chaoscrypt/chaos/keystream.hpp"
#include "kernels/unit.hpp"

/// The stage is a band in shared memory, in cipher order.
namespace chaoscrypt::cuda {

/// Where a byte of the band lies. Units change places within each block, so that eight threads meet no bank
/// conflict whether they take eight units in a row or one unit from each of eight blocks.
CHAOSCRYPT_SHARED std::uint32_t stagePlace(std::uint32_t byte) {
  return byte ^ (byte >> 3 & 0x30);
}

/// Whole blocks, and one more for a read that straddles the end.
constexpr std::uint32_t stageBytes(std::uint32_t bandBytes) {
  return (bandBytes / chaos::kBlockBytes + 2) * chaos::kBlockBytes;
}

/// The column permutation, as the stage place of every element of a band's plain rows. An element is as many
/// bytes as can move together: 1, 2 or 4. Rows start anywhere, so there are shifted copies, of which one
/// always lets a thread load a unit's places with aligned accesses.
struct PlaceTable {
  static constexpr std::uint32_t kCopies = 8;

  std::uint16_t* places;
  std::uint32_t copyLength;  ///< A multiple of kCopies.

  static constexpr std::uint32_t copyLengthFor(std::uint32_t elements) {
    return (elements / kCopies + 2) * kCopies;
  }

  /// The copy in which this element's place is aligned to 16 bytes, indexed by element.
  CHAOSCRYPT_SHARED std::uint16_t* alignedFor(std::uint32_t element) const {
    const std::uint32_t shift = (0U - element) % kCopies;
    return places + (shift * copyLength + shift);
  }
};

}  // namespace chaoscrypt::cuda
