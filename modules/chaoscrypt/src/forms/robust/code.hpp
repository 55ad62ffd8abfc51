// Error correction.
#pragma once

#include <cstdint>

#include "chaoscrypt/bytes.hpp"
#include "forms/robust/blocks.hpp"

namespace chaoscrypt::robust {

/// Interleaved Reed-Solomon words, all of one length. The data is dealt out to them a byte at a time.
struct Code {
  static constexpr std::uint32_t kMaxLength = 255;

  std::uint64_t words = 0;
  std::uint32_t length = 0;  ///< Of a word, with its parity.
  std::uint32_t parity = 0;

  /// The fewest words, and then the longest, that use up a stream of this size.
  static Code filling(std::uint64_t streamBytes, std::uint32_t parity);
  /// The fewest words of at most `maxData` data bytes, and then the shortest, that hold this much.
  static Code holding(std::uint64_t dataBytes, std::uint32_t maxData, std::uint32_t parity);

  std::uint64_t streamBytes() const { return words * length; }
  std::uint64_t dataBytes() const { return length > parity ? words * (length - parity) : 0; }

  /// `data` is at most dataBytes() long, and is padded with zeros.
  Bytes encode(ByteSpan data, int threads) const;
  /// Reads streamBytes() from `offset` on. A word that cannot be mended, or any word in a build without
  /// libfec, is returned as it was received: a checksum or a tag must judge the result.
  Bytes decode(const Received& received, std::size_t offset, int threads) const;
};

}  // namespace chaoscrypt::robust
