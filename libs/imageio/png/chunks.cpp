#include "imageio/png/chunks.hpp"

#include <libdeflate.h>

#include <algorithm>

#include "imageio/big_endian.hpp"
#include "imageio/decoder.hpp"

namespace chaoscrypt::imageio {

std::uint32_t pngCrc(std::string_view type, ByteSpan data) {
  const std::uint32_t crc = libdeflate_crc32(0, type.data(), type.size());
  return data.size > 0 ? libdeflate_crc32(crc, data.data, data.size) : crc;
}

bool isChunkType(std::string_view type) {
  return std::all_of(type.begin(), type.end(), [](char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; });
}

PngHeader PngHeader::of(const std::uint8_t* fields) {
  return {loadBigEndian(fields), loadBigEndian(fields + 4), fields[8], fields[9], fields[12] != 0};
}

std::uint64_t PngHeader::rowBytes() const {
  const std::uint64_t colours = colourType != kIndexed && (colourType & kColour) != 0 ? 3 : 1;
  return (width * (colours + ((colourType & kAlpha) != 0 ? 1 : 0)) * bits + 7) / 8;
}

PngLayout PngLayout::of(const InputFile& file) {
  std::uint64_t offset = kPngSignature.size();
  if (!file.holds(0, offset)) refuseTruncated(file);
  if (ByteSpan(file.bytesAt(0, offset)).text() != kPngSignature)
    refuseCorrupt(file, "its line ends were changed, as by a transfer in text mode");
  PngLayout layout;
  while (layout.chunks.empty() || layout.chunks.back().type != "IEND") {
    const Bytes head = file.bytesAt(offset, 8);
    if (head.size() < 8) refuseTruncated(file);
    const PngChunk chunk{{head.begin() + 4, head.end()}, offset + 8, loadBigEndian(head.data())};
    if (!isChunkType(chunk.type)) refuseCorrupt(file, "a chunk has no name");
    if (!file.holds(chunk.offset, std::uint64_t{chunk.size} + 4)) refuseTruncated(file);
    if (chunk.type == "IDAT") layout.pixelDataBytes += chunk.size;
    offset = chunk.offset + chunk.size + 4;
    layout.chunks.push_back(chunk);
  }
  const PngChunk& first = layout.chunks.front();
  if (first.type == "CgBI") refuseUnsupported(file, "is Apple's own variant of PNG, which cannot be read");
  if (first.type != "IHDR" || first.size != 13) refuseCorrupt(file, "it has no header");
  layout.header = PngHeader::of(file.bytesAt(first.offset, first.size).data());
  return layout;
}

const PngChunk* PngLayout::find(std::string_view type) const {
  const auto found = std::find_if(chunks.begin(), chunks.end(),
                                  [type](const PngChunk& chunk) { return chunk.type == type; });
  return found != chunks.end() ? &*found : nullptr;
}

bool passesCrc(const InputFile& file, const PngChunk& chunk, const std::uint8_t* data) {
  return pngCrc(chunk.type, {data, chunk.size}) ==
         loadBigEndian(file.bytesAt(chunk.offset + chunk.size, 4).data());
}

void writePngChunk(DraftFile& file, std::string_view type, ByteSpan data) {
  if (data.size > INT32_MAX)
    throw FileError(file.name(), "a row or a block is too long for PNG. Write TIFF.");
  Bytes head;
  appendBigEndian(head, static_cast<std::uint32_t>(data.size));
  for (const char letter : type) head.push_back(letter);
  Bytes crc;
  appendBigEndian(crc, pngCrc(type, data));
  file.write(head);
  file.write(data);
  file.write(crc);
}

}  // namespace chaoscrypt::imageio
