// The trailer's bytes, and the CRC of a footer's chunks.
#include "forms/exact/trailer.hpp"

#include <algorithm>

#include "backend/pixel_coding.hpp"
#include "base/byte_io.hpp"
#include "base/crc32.hpp"
#include "chaoscrypt/limits.hpp"

namespace chaoscrypt {
namespace {

constexpr std::uint8_t kOpaque = 1;

std::uint64_t divideUp(std::uint64_t value, std::uint64_t by) {
  return (value + by - 1) / by;
}

}  // namespace

// The second copy starts half a row along, so that one damaged spot meets different chunks of the two.
FooterMap::FooterMap(const Trailer& trailer)
    : rowBytes(static_cast<std::uint64_t>(trailer.image.width) *
               PixelCoding::carrier(trailer.image.format).heldBytes()),
      chunks(1 + divideUp(trailer.headerBytes + std::uint64_t{trailer.bands} * kTagBytes, Chunk::kDataBytes)),
      secondCopy(divideUp(chunks * sizeof(Chunk), rowBytes) * rowBytes + rowBytes / 2),
      spill(secondCopy + chunks * sizeof(Chunk)),
      attachment(spill + trailer.spillBytes),
      end(attachment + trailer.attachmentBytes),
      rows(divideUp(end, rowBytes)) {}

Chunk encodeTrailer(const Trailer& trailer) {
  ByteWriter writer;
  writer.bytes(kTrailerMagic);
  writer.u8(kFormatVersion);
  writer.u8(static_cast<std::uint8_t>(trailer.image.format.sample));
  writer.u8(static_cast<std::uint8_t>(trailer.image.format.layout));
  writer.u8(trailer.opaque ? kOpaque : 0);
  writer.u32(trailer.layer);
  writer.u32(trailer.image.width);
  writer.u32(trailer.image.height);
  writer.u32(trailer.footerRows);
  writer.u32(trailer.headerBytes);
  writer.u32(trailer.bands);
  writer.u64(trailer.spillBytes);
  writer.u64(trailer.attachmentBytes);
  const Bytes fields = writer.take();
  Chunk chunk;
  std::copy(fields.begin(), fields.end(), chunk.data.begin());
  chunk.close(0);
  return chunk;
}

int trailerVersion(const Chunk& chunk) {
  const bool whole =
      ByteSpan(chunk.data).text().substr(0, kTrailerMagic.size()) == kTrailerMagic && chunk.isWhole(0);
  return whole ? chunk.data[kTrailerMagic.size()] : 0;
}

std::optional<Trailer> decodeTrailer(const Chunk& chunk) {
  ByteReader reader(chunk.data, "trailer");
  reader.bytes(kTrailerMagic.size() + 1);
  Trailer trailer;
  trailer.image.format.sample = static_cast<Sample>(reader.u8());
  trailer.image.format.layout = static_cast<Layout>(reader.u8());
  trailer.opaque = (reader.u8() & kOpaque) != 0;
  const std::uint64_t layer = reader.u32();
  const std::uint64_t width = reader.u32();
  const std::uint64_t height = reader.u32();
  const std::uint64_t footerRows = reader.u32();
  trailer.headerBytes = reader.u32();
  trailer.bands = reader.u32();
  trailer.spillBytes = reader.u64();
  trailer.attachmentBytes = reader.u64();
  constexpr std::uint64_t kBeyondAnyImage = std::uint64_t{1} << 48;  // Keeps the sums below from wrapping.
  if (!trailer.image.format.valid() || std::min({layer, width, height}) == 0 ||
      std::max({layer, width, height + footerRows}) > limits::kSide ||
      std::max(trailer.spillBytes, trailer.attachmentBytes) > kBeyondAnyImage) {
    return std::nullopt;
  }
  trailer.layer = static_cast<int>(layer);
  trailer.image.width = static_cast<int>(width);
  trailer.image.height = static_cast<int>(height);
  trailer.footerRows = static_cast<int>(footerRows);
  if (FooterMap(trailer).rows > footerRows) return std::nullopt;
  return trailer;
}

std::uint32_t Chunk::crc(std::uint32_t index) const {
  return crc32({&data[0], kDataBytes}, crc32({&index, sizeof index}));
}

}  // namespace chaoscrypt
