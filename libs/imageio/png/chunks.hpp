// The chunks of a PNG file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "files/draft_file.hpp"

namespace chaoscrypt::imageio {

inline constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";

struct PngChunk {
  std::string type;
  std::uint64_t offset = 0;  ///< Of the data.
  std::uint32_t size = 0;
};

/// The fields of IHDR.
struct PngHeader {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint8_t bits = 0;  ///< Of a sample or an index.
  std::uint8_t colourType = 0;
  bool interlaced = false;

  static constexpr std::uint8_t kColour = 2;
  static constexpr std::uint8_t kIndexed = 3;
  static constexpr std::uint8_t kAlpha = 4;
  /// From its 13 bytes.
  static PngHeader of(const std::uint8_t* fields);
  std::uint64_t rowBytes() const;
};

/// Where everything lies in a PNG file.
struct PngLayout {
  PngHeader header;
  std::vector<PngChunk> chunks;
  std::uint64_t pixelDataBytes = 0;  ///< Of all IDAT chunks.

  /// Refuses a file that does not reach its end chunk.
  static PngLayout of(const InputFile& file);
  /// The first of this type, or null.
  const PngChunk* find(std::string_view type) const;
};

std::uint32_t pngCrc(std::string_view type, ByteSpan data);
bool isChunkType(std::string_view type);
/// Whether `data`, which was read for the chunk, agrees with its CRC in the file.
bool passesCrc(const InputFile& file, const PngChunk& chunk, const std::uint8_t* data);
void writePngChunk(DraftFile& file, std::string_view type, ByteSpan data);

}  // namespace chaoscrypt::imageio
