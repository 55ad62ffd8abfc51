// The trailer's record, and the places of the blocks.
#include "forms/robust/geometry.hpp"

#include <algorithm>

#include "base/byte_io.hpp"
#include "chaoscrypt/error.hpp"
#include "chaoscrypt/forms/robust.hpp"
#include "chaoscrypt/limits.hpp"
#include "crypto/primitives.hpp"
#include "image/sample_word.hpp"

namespace chaoscrypt::robust {
namespace {

constexpr std::size_t kChecksumBytes = 4;
constexpr std::uint32_t kTableData = 128;
constexpr std::uint32_t kTableParity = 64;
constexpr std::uint32_t kMinParity = 2;
constexpr std::uint32_t kMaxParity = 128;

/// Numbers an image's whole blocks from the bottom row up, each row from left to right.
class FooterGrid {
 public:
  FooterGrid(int width, int height) : across_(width / kBlockSide), down_(height / kBlockSide) {}

  std::uint64_t size() const { return across_ * down_; }
  /// At the right end of the bottom row if that is long enough, so that one patch seldom covers both.
  std::uint64_t secondTrailer() const { return std::max(2 * kTrailerBlocks, across_) - kTrailerBlocks; }

  Block at(std::uint64_t number) const {
    return {static_cast<std::uint32_t>(number % across_ * kBlockSide),
            static_cast<std::uint32_t>((down_ - 1 - number / across_) * kBlockSide)};
  }

  /// Appends blocks `first` to `end - 1`, in a count that leaves out the trailers.
  void appendFree(std::uint64_t first, std::uint64_t end, std::vector<Block>& blocks) const {
    for (std::uint64_t i = first + kTrailerBlocks; i < end + kTrailerBlocks; ++i)
      blocks.push_back(at(i < secondTrailer() ? i : i + kTrailerBlocks));
  }

 private:
  std::uint64_t across_;
  std::uint64_t down_;
};

Error newer(const std::string& what) {
  return {ErrorCode::NewerFormat, what + ". Update chaoscrypt."};
}

}  // namespace

Bytes Geometry::encode() const {
  ByteWriter writer;
  writer.u8(kRobustVersion);
  writer.u8(static_cast<std::uint8_t>(image.format.sample));
  writer.u8(static_cast<std::uint8_t>(image.format.layout));
  writer.u8(layer);
  writer.u8(bodyParity);
  writer.bytes(Bytes(3));
  writer.u32(image.width);
  writer.u32(image.height);
  writer.u32(cipherHeight);
  writer.u32(blockRows);
  writer.u32(regionBytes);
  writer.u32(headerBytes);
  Bytes record = writer.take();
  const crypto::Digest digest = crypto::sha256(record);
  record.insert(record.end(), digest.begin(), digest.begin() + kChecksumBytes);
  return record;
}

std::optional<Geometry> Geometry::decode(ByteSpan record) {
  ByteReader whole(record, "footer");
  const ByteSpan fields = whole.bytes(kRecordBytes - kChecksumBytes);
  const ByteSpan checksum = whole.bytes(kChecksumBytes);
  if (!std::equal(checksum.begin(), checksum.end(), crypto::sha256(fields).begin())) return std::nullopt;

  ByteReader reader(fields, "footer");
  const int version = reader.u8();
  if (version > kRobustVersion) {
    throw newer("written in version " + std::to_string(version) +
                " of the robust form, and this release reads up to " + std::to_string(kRobustVersion));
  }
  reader.require(version > 0);
  Geometry geometry;
  geometry.image.format.sample = static_cast<Sample>(reader.u8());
  geometry.image.format.layout = static_cast<Layout>(reader.u8());
  geometry.layer = reader.u8();
  geometry.bodyParity = reader.u8();
  if (loadBytes(reader.bytes(3).data, 3) != 0 || !robustSupports(geometry.image.format))
    throw newer("it uses a feature or pixel type of the robust form that this release does not know");
  const auto side = [&reader] {
    const std::uint32_t value = reader.u32();
    reader.require(value > 0 && value <= limits::kSide);
    return static_cast<int>(value);
  };
  geometry.image.width = side();
  geometry.image.height = side();
  geometry.cipherHeight = side();
  geometry.blockRows = reader.u32();
  geometry.regionBytes = reader.u32();
  geometry.headerBytes = reader.u32();
  limits::check(geometry.layer, limits::kLayers, "the number of stacked footers");
  reader.require(geometry.layer > 0 && !geometry.image.format.isBgr());
  reader.require(geometry.bodyParity >= kMinParity && geometry.bodyParity <= kMaxParity);
  reader.require(geometry.pictureEnd() + std::int64_t{geometry.blockRows} * kBlockSide <=
                 geometry.cipherHeight);
  reader.require(geometry.holdsStrongBlocks());
  return geometry;
}

int Geometry::cipherWidth() const {
  return std::max(image.width, kRobustMinWidth);
}

std::uint64_t Geometry::strongBlocks() const {
  return 2 * kTrailerBlocks + blocksFor(tableCode().streamBytes(), Density::Strong);
}

Code Geometry::tableCode() const {
  return Code::holding(std::uint64_t{regionBytes} + headerBytes, kTableData, kTableParity);
}

std::vector<Block> Geometry::tableBlocks() const {
  std::vector<Block> blocks;
  FooterGrid(cipherWidth(), cipherHeight).appendFree(0, strongBlocks() - 2 * kTrailerBlocks, blocks);
  return blocks;
}

Code Geometry::bodyCode(const Region& region) const {
  const std::uint64_t blocks = countBlocks(region) + footerBlocks() - strongBlocks();
  return Code::filling(blocks * static_cast<std::uint64_t>(Density::Dense), bodyParity);
}

std::vector<Block> Geometry::bodyBlocks(const Region& region) const {
  std::vector<Block> blocks;
  blocks.reserve(countBlocks(region) + footerBlocks());
  for (const Slab& slab : region.slabs()) {
    for (std::uint32_t y = slab.y; y + kBlockSide <= slab.y + slab.height; y += kBlockSide) {
      for (std::uint32_t i = 0; i < slab.spanCount; ++i) {
        const Span& span = region.spans()[slab.firstSpan + i];
        for (std::uint32_t x = span.x; x + kBlockSide <= span.x + span.width; x += kBlockSide)
          blocks.push_back({x, y});
      }
    }
  }
  FooterGrid(cipherWidth(), cipherHeight)
      .appendFree(strongBlocks() - 2 * kTrailerBlocks, footerBlocks() - 2 * kTrailerBlocks, blocks);
  return blocks;
}

std::string Geometry::context(ByteSpan regionCode, std::string_view callers) const {
  std::string text(kMagic);
  text += ByteSpan(encode()).text();
  text += regionCode.text();
  text += callers;
  return text;
}

std::vector<Block> trailerBlocks(int width, int height, int copy, std::uint64_t count) {
  const FooterGrid grid(width, height);
  const std::uint64_t first = copy == 0 ? 0 : grid.secondTrailer();
  std::vector<Block> blocks;
  if (first + kTrailerBlocks > grid.size()) return blocks;
  for (std::uint64_t i = 0; i < count; ++i) blocks.push_back(grid.at(first + i));
  return blocks;
}

std::uint64_t countBlocks(const Region& region) {
  std::uint64_t blocks = 0;
  for (const Rect& rect : region.rects())
    blocks += static_cast<std::uint64_t>(rect.width / kBlockSide) * (rect.height / kBlockSide);
  return blocks;
}

}  // namespace chaoscrypt::robust
