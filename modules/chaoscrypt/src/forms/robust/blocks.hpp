#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/image.hpp"
#include "chaoscrypt/reading.hpp"

/// Bytes drawn as levels of the luma DCT coefficients of JPEG's 8x8 blocks.
namespace chaoscrypt::robust {

inline constexpr int kBlockSide = 8;

/// The values are the bytes that a block holds.
enum class Density : std::uint8_t { Strong = 2, Dense = 8 };

inline std::uint64_t blocksFor(std::uint64_t bytes, Density density) {
  const auto each = static_cast<std::uint64_t>(density);
  return (bytes + each - 1) / each;
}

/// A block's top left pixel.
struct Block {
  std::uint32_t x = 0;
  std::uint32_t y = 0;
};

/// An image as its writer saw it, however it has been turned since.
struct Upright {
  ConstImageView seen;
  Reading reading;

  int width() const { return reading.width(seen.info); }
  int height() const { return reading.height(seen.info); }
  const std::uint8_t* at(std::size_t x, std::size_t y) const { return reading.pixel(seen, x, y); }
};

struct Received {
  Bytes bytes;
  Bytes blank;  ///< For each byte, 1 if its block is too smooth to have been drawn, as under a patch.
};

/// Whitens the stream and draws it. Blocks past its end hold whitened zeros.
void drawBlocks(ByteSpan stream, Density density, const std::vector<Block>& blocks, ImageView image,
                int threads);
Received readBlocks(const Upright& image, Density density, const std::vector<Block>& blocks, int threads);

}  // namespace chaoscrypt::robust
