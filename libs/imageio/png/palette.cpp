#include "imageio/png/palette.hpp"

#include <algorithm>
#include <unordered_map>

#include "imageio/metadata/blocks.hpp"

namespace chaoscrypt::imageio {
namespace {

/// From a pixel's bytes, as a little-endian number, to its index.
using Indices = std::unordered_map<std::uint32_t, std::uint8_t>;

std::uint32_t numberOf(const std::uint8_t* pixel, std::size_t bytes) {
  std::uint32_t number = 0;
  for (std::size_t i = 0; i < bytes; ++i) number |= std::uint32_t{pixel[i]} << (8 * i);
  return number;
}

bool pack(ConstImageView image, const Indices& indices, IndexedImage& result) {
  const std::size_t bits = result.bits;
  const std::size_t pixelBytes = image.info.format.pixelBytes();
  result.rows = Image({static_cast<int>((image.info.width * bits + 7) / 8), image.info.height, {}});
  auto found = indices.begin();
  for (int y = 0; y < image.info.height; ++y) {
    std::uint8_t* const row = result.rows.view().row(y);
    std::fill_n(row, result.rows.info().width, 0);
    for (std::size_t x = 0; x < static_cast<std::size_t>(image.info.width); ++x) {
      const std::uint32_t pixel = numberOf(image.row(y) + x * pixelBytes, pixelBytes);
      if (found->first != pixel) found = indices.find(pixel);
      if (found == indices.end()) return false;
      row[x * bits / 8] |= found->second << (8 - bits - x * bits % 8);
    }
  }
  return true;
}

}  // namespace

void setPalette(Attachments& metadata, int bits, ByteSpan colours, ByteSpan alphas) {
  Bytes block{static_cast<std::uint8_t>(bits)};
  for (std::size_t i = 0; i < std::min<std::size_t>(colours.size / 3, 1U << bits); ++i) {
    for (std::size_t c = 0; c < 3; ++c) block.push_back(colours.data[3 * i + c]);
    block.push_back(i < alphas.size ? alphas.data[i] : 255);
  }
  setBlock(metadata, kPalette, block);
}

std::optional<IndexedImage> toIndexed(ConstImageView image, const Attachments& metadata) {
  const ByteSpan block = blockOf(metadata, kPalette);
  const PixelFormat format = image.info.format;
  if (block.size % 4 != 1 || format.sample != Sample::U8) return std::nullopt;
  IndexedImage result;
  result.bits = block.data[0];
  if (result.bits != 1 && result.bits != 2 && result.bits != 4 && result.bits != 8) return std::nullopt;
  const std::size_t levels = 1U << result.bits;
  const std::size_t entries = block.size / 4;
  if (entries > levels || (entries == 0 ? format.layout != Layout::Gray : format.colours() != 3))
    return std::nullopt;

  Indices indices;
  for (std::size_t i = 0; entries == 0 && i < levels; ++i) indices.emplace(i * 255 / (levels - 1), i);
  for (std::size_t i = 0; i < entries; ++i) {
    const std::uint8_t* const entry = block.data + 1 + 4 * i;
    indices.emplace(numberOf(entry, format.pixelBytes()), i);
    result.colours.insert(result.colours.end(), entry, entry + 3);
    if (format.hasAlpha()) result.alphas.push_back(entry[3]);
  }
  if (!pack(image, indices, result)) return std::nullopt;
  return result;
}

}  // namespace chaoscrypt::imageio
