#pragma once

#include <cstdint>
#include <optional>

#include "chaoscrypt/bytes.hpp"

namespace chaoscrypt::cli {

/// Part of a zlib stream, made without the others, so that threads can share the work.
struct DeflatePiece {
  Bytes bytes;
  std::uint32_t adler = 1;  ///< Of its input.
  std::uint64_t inputBytes = 0;

  static DeflatePiece stored(ByteSpan input);
  /// Tuned for the differences between neighbouring pixels.
  static DeflatePiece compressed(ByteSpan input);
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

/// A whole zlib stream.
Bytes deflateBlock(ByteSpan input);
/// None for a broken stream. It stops once the result is longer than `limit`.
std::optional<Bytes> inflateBlock(ByteSpan stream, std::size_t limit);

}  // namespace chaoscrypt::cli
