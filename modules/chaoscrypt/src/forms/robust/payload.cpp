// The tiles of the payload, to and from bytes.
#include "forms/robust/payload.hpp"

#include "base/byte_io.hpp"
#include "forms/robust/pixel.hpp"
#include "forms/robust/webp.hpp"
#include "region/covered.hpp"

namespace chaoscrypt::robust {
namespace {

constexpr std::uint8_t kEnd = 0;
constexpr std::uint8_t kWebpTile = 1;

void pasteCovered(ConstImageView tile, const Rect& bounds, ConstImageView mask, ImageView picture) {
  const PixelAccess from(tile.info.format);
  const PixelAccess to(picture.info.format);
  for (int y = 0; y < bounds.height; ++y) {
    const std::uint8_t* const covered = mask.at(bounds.x, bounds.y + y);
    std::uint8_t* const row = picture.at(bounds.x, bounds.y + y);
    for (int x = 0; x < bounds.width; ++x) {
      if (covered[x] != 0)
        to.store(row + x * to.pixelBytes(), from.load(tile.row(y) + x * from.pixelBytes()));
    }
  }
}

}  // namespace

Bytes encodePayload(const std::vector<StoredTile>& tiles) {
  ByteWriter writer;
  for (const auto& [bounds, webp] : tiles) {
    writer.u8(kWebpTile);
    for (const int field : {bounds.x, bounds.y, bounds.width, bounds.height}) writer.varint(field);
    writer.varint(static_cast<std::uint32_t>(webp.size()));
    writer.bytes(webp);
  }
  writer.u8(kEnd);
  return writer.take();
}

void pastePayload(ByteSpan payload, const Region& region, ImageView picture, int threads) {
  zeroCovered(picture, region, threads);
  Image mask({picture.info.width, picture.info.height, {}});
  region.toMask(mask.view());

  ByteReader reader(payload, "encrypted picture");
  std::uint64_t pixelsLeft = picture.info.pixels();  // Bounds the work that overlapping tiles could ask for.
  for (std::uint8_t kind = reader.u8(); kind != kEnd; kind = reader.u8()) {
    if (kind != kWebpTile) {
      throw Error(ErrorCode::NewerFormat,
                  "its picture is compressed in a way that this release does not know. Update chaoscrypt.");
    }
    const std::int64_t x = reader.varint();
    const std::int64_t y = reader.varint();
    const std::int64_t width = reader.varint();
    const std::int64_t height = reader.varint();
    reader.require(width > 0 && height > 0 && x + width <= picture.info.width &&
                   y + height <= picture.info.height);
    const auto pixels = static_cast<std::uint64_t>(width * height);
    reader.require(pixels <= pixelsLeft);
    pixelsLeft -= pixels;
    const Rect bounds{static_cast<int>(x), static_cast<int>(y), static_cast<int>(width),
                      static_cast<int>(height)};
    const Image tile = decodeWebp(reader.bytes(reader.varint()), bounds.width, bounds.height);
    pasteCovered(tile.view(), bounds, mask.view(), picture);
  }
}

}  // namespace chaoscrypt::robust
