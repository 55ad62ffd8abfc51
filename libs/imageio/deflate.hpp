// Deflate in independent pieces, and what can be read of a damaged stream.
#pragma once

#include <cstdint>
#include <optional>

#include "chaoscrypt/bytes.hpp"

namespace chaoscrypt::imageio {

/// Part of a zlib stream, made without the others, so that threads can share the work.
struct DeflatePiece {
  Bytes bytes;
  std::uint32_t adler = 1;  ///< Of its input.
  std::uint64_t inputBytes = 0;

  /// Compresses the first `compressed` bytes, tuned for the differences between neighbouring pixels, and
  /// stores the rest as they are.
  static DeflatePiece of(ByteSpan input, std::size_t compressed);
};

/// What goes around the pieces of one stream.
class ZlibFrame {
 public:
  static Bytes start() { return {0x78, 0x01}; }
  /// Call for each piece in order.
  void add(const DeflatePiece& piece);
  Bytes end() const;

 private:
  std::uint32_t adler_ = 1;
};

/// A whole zlib stream of one piece.
Bytes deflateBlock(ByteSpan input, std::size_t compressed = SIZE_MAX);
/// None for a broken stream. It stops once the result is longer than `limit`.
std::optional<Bytes> inflateBlock(ByteSpan stream, std::size_t limit);
/// Whether a zlib stream of at most twice the expected size ends with the right checksum.
bool passesAdler(ByteSpan stream, std::size_t expectedSize);

/// Inflates deflate data, without a zlib header, up to its end or its first fault. Returns the bytes written.
std::size_t inflateWhatIsLeft(ByteSpan data, std::uint8_t* output, std::size_t size);
/// Lays the stored blocks that end a DeflatePiece at the end of `output`, however damaged the data before
/// them is.
void restoreStoredEnd(ByteSpan data, std::uint8_t* output, std::size_t size);

}  // namespace chaoscrypt::imageio
