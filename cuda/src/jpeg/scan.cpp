#include "jpeg/scan.hpp"

#include <algorithm>

namespace chaoscrypt::cuda::jpeg {
namespace {

/// About a unit of a fine photograph. Longer chunks are followed fewer times, but by fewer threads.
constexpr std::uint32_t kChunkBytes = 128;

bool isSoundDc(int symbol) {
  return symbol <= 11;
}

/// It ends a block, or has 16 zeros, or has some zeros and a value.
bool isSoundAc(int symbol) {
  return symbol == 0 || symbol == 0xf0 || (symbol % 16 >= 1 && symbol % 16 <= 10);
}

Codes codesOf(const imageio::PlainJpeg::Huffman& table, bool (*isSound)(int)) {
  Codes codes{};
  std::uint32_t code = 0;
  std::uint32_t index = 0;
  for (int length = 1; length <= 16; ++length, code *= 2) {
    codes.offsets[length] = index - code;
    for (int i = 0; i < table.counts[length]; ++i, ++code, ++index) {
      codes.symbols[index] = isSound(table.symbols[index]) ? table.symbols[index] : Codes::kUnsound;
      if (const int open = Codes::kQuickBits - length; open >= 0)
        std::fill_n(&codes.quick[code << open], 1 << open, length << 8 | codes.symbols[index]);
    }
    codes.ends[length] = code;
  }
  return codes;
}

std::uint32_t blocksOfUnit(const imageio::PlainJpeg& jpeg) {
  return jpeg.across * jpeg.down + 2;
}

}  // namespace

Tables tablesOf(const imageio::PlainJpeg& jpeg) {
  Tables tables{};
  for (int c = 0; c < 3; ++c) {
    tables.codes[c][0] = codesOf(jpeg.components[c].dc, isSoundDc);
    tables.codes[c][1] = codesOf(jpeg.components[c].ac, isSoundAc);
    std::copy_n(jpeg.components[c].steps.begin(), kBlockSize, tables.steps[c]);
  }
  std::uint8_t* place = tables.places;
  for (int diagonal = 0; diagonal < 15; ++diagonal) {
    for (int i = std::max(0, diagonal - 7); i <= std::min(diagonal, 7); ++i) {
      const int row = diagonal % 2 == 1 ? i : diagonal - i;
      *place++ = static_cast<std::uint8_t>(row * 8 + diagonal - row);
    }
  }
  tables.lightBlocks = jpeg.across * jpeg.down;
  tables.blocks = jpeg.units * blocksOfUnit(jpeg);
  return tables;
}

std::vector<Chunk> chunksOf(const imageio::PlainJpeg& jpeg) {
  std::vector<Chunk> chunks;
  chunks.reserve(jpeg.data.size / kChunkBytes + jpeg.intervalEnds.size());
  std::uint32_t at = 0;
  std::uint32_t units = 0;
  for (const std::uint32_t end : jpeg.intervalEnds) {
    for (const auto first = static_cast<std::uint32_t>(chunks.size()); at < end; at = chunks.back().end / 8)
      chunks.push_back({8 * at, 8 * std::min(at + kChunkBytes, end), first, 0});
    units = std::min(units + jpeg.intervalUnits, jpeg.units);
    chunks.back().endBlock = units * blocksOfUnit(jpeg);
  }
  return chunks;
}

}  // namespace chaoscrypt::cuda::jpeg
