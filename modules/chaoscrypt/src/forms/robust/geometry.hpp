#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chaoscrypt/region.hpp"
#include "forms/robust/blocks.hpp"
#include "forms/robust/code.hpp"

/// Where the three streams of a robust image lie. The trailer sizes the table, the table holds the region and
/// the envelope's header, and the body holds the rest of the envelope and the encrypted payload.
namespace chaoscrypt::robust {

inline constexpr std::string_view kMagic = "chaosjpg";
inline constexpr std::size_t kRecordBytes = 36;
/// The magic number, the record and its parity are the same in every version.
inline constexpr Code kTrailerCode{1, kRecordBytes + 28, 28};
inline constexpr std::uint64_t kTrailerBlocks = 36;
inline constexpr int kCellSide = 16;

struct Geometry {
  ImageInfo image;  ///< Of the original, with red first.
  int cipherHeight = 0;
  std::uint32_t blockRows = 0;  ///< The lowest whole rows of blocks, which are the footer's.
  std::uint32_t regionBytes = 0;
  std::uint32_t headerBytes = 0;
  int layer = 1;
  std::uint32_t bodyParity = 0;

  /// The trailer's record.
  Bytes encode() const;
  /// Nothing if its checksum fails. Throws NewerFormat, or Damaged for values that no writer makes.
  static std::optional<Geometry> decode(ByteSpan record);

  int cipherWidth() const;
  /// The first row at or below the picture's end that starts a cell.
  int pictureEnd() const { return (image.height + kCellSide - 1) / kCellSide * kCellSide; }
  std::uint64_t footerBlocks() const { return std::uint64_t{blockRows} * (cipherWidth() / kBlockSide); }
  /// The footer's blocks that the trailers and the table take.
  std::uint64_t strongBlocks() const;
  /// Whether the footer has room for these, and for the second trailer at its place.
  bool holdsStrongBlocks() const { return blockRows > 0 && strongBlocks() <= footerBlocks(); }

  Code tableCode() const;
  std::vector<Block> tableBlocks() const;
  Code bodyCode(const Region& region) const;
  /// The region's whole blocks in raster order, then what is left of the footer.
  std::vector<Block> bodyBlocks(const Region& region) const;

  /// The cipher's context. It binds the payload to this geometry and region, and to the caller's own context.
  std::string context(ByteSpan regionCode, std::string_view callers) const;
};

/// The first `count` blocks of copy 0 or 1 of the trailer. None if the image is too small to hold them.
std::vector<Block> trailerBlocks(int width, int height, int copy, std::uint64_t count = kTrailerBlocks);

/// The blocks that lie wholly inside a region that is made of cells.
std::uint64_t countBlocks(const Region& region);

}  // namespace chaoscrypt::robust
