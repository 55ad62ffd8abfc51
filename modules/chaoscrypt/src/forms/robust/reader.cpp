// Finds the magic number, and reads the trailer, table and body.
#include "forms/robust/reader.hpp"

#include <algorithm>
#include <bitset>

#include "base/byte_io.hpp"
#include "chaoscrypt/forms/robust.hpp"
#include "chaoscrypt/region_text.hpp"
#include "container/header.hpp"
#include "container/region_code.hpp"
#include "image/sample_word.hpp"

namespace chaoscrypt::robust {
namespace {

/// Of 64. Random bits come this close once in 200 billion tries.
constexpr std::size_t kWrongMagicBits = 6;

/// Every image that is encrypted or decrypted is asked this, so it gives up after as few blocks as it can.
bool showsMagic(const Upright& image, int copy) {
  for (const std::uint64_t count : {1, 2, 4}) {
    const std::vector<Block> blocks = trailerBlocks(image.width(), image.height(), copy, count);
    if (blocks.empty()) return false;
    const Bytes bytes = readBlocks(image, Density::Strong, blocks, 1).bytes;
    const std::bitset<64> wrong =
        loadBytes(bytes.data(), bytes.size()) ^ loadBytes(ByteSpan(kMagic).data, bytes.size());
    if (wrong.count() > kWrongMagicBits) return false;
  }
  return true;
}

/// Tells the table's damage, which the header's checksum shows, from a header that is whole and refused.
Header parseTableHeader(ByteSpan bytes) {
  try {
    return parseHeader(bytes).fields;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::Damaged && error.code() != ErrorCode::NotEncrypted) throw;
    requireLibraries();
    throw beyondRepair("footer");
  }
}

}  // namespace

std::optional<Upright> findMagic(ConstImageView image) {
  if (!robustSupports(image.info.format)) return std::nullopt;
  for (int turn = 0; turn < 8; ++turn) {
    const Upright upright{image, {(turn & 4) != 0, (turn & 1) != 0, (turn & 2) != 0}};
    if (upright.width() >= kRobustMinWidth && (showsMagic(upright, 0) || showsMagic(upright, 1)))
      return upright;
  }
  return std::nullopt;
}

Geometry readTrailer(const Upright& image) {
  for (const int copy : {0, 1}) {
    const std::vector<Block> blocks = trailerBlocks(image.width(), image.height(), copy);
    if (blocks.empty()) continue;
    const std::optional<Geometry> geometry = Geometry::decode(
        kTrailerCode.decode(readBlocks(image, Density::Strong, blocks, 1), kMagic.size(), 1));
    if (!geometry) continue;
    if (geometry->cipherWidth() == image.width() && geometry->cipherHeight == image.height())
      return *geometry;
    throw Error(ErrorCode::Damaged,
                "damaged: the robust cipher image was cropped or padded from " +
                    sidesText(geometry->cipherWidth(), geometry->cipherHeight) + " to " +
                    sidesText(image.width(), image.height()) +
                    ". It survives JPEG, but not cropping or resizing; ask the sender for the whole image.");
  }
  requireLibraries();
  throw beyondRepair("footer");
}

Contents Contents::read(const Upright& image, int threads) {
  const Geometry geometry = readTrailer(image);
  const Bytes table = geometry.tableCode().decode(
      readBlocks(image, Density::Strong, geometry.tableBlocks(), threads), 0, threads);
  ByteReader reader(table, "footer");
  const ByteSpan regionCode = reader.bytes(geometry.regionBytes);
  const ByteSpan headerBytes = reader.bytes(geometry.headerBytes);
  const Header header = parseTableHeader(headerBytes);
  Region region = decodeRegion(regionCode, geometry.image.width, geometry.image.height);
  reader.require(region == region.snapped(kCellSide));

  const std::uint64_t tagBytes = std::uint64_t{header.bands} * kTagBytes;
  reader.require(header.image.height == 1 && header.image.format == PixelFormat{});
  reader.require(tagBytes + header.attachmentBytes + header.image.width <=
                 geometry.bodyCode(region).dataBytes());
  return {image,
          geometry,
          {regionCode.begin(), regionCode.end()},
          std::move(region),
          {{headerBytes.begin(), headerBytes.end()}, Bytes(tagBytes), Bytes(header.attachmentBytes)},
          header.image};
}

Bytes Contents::readBody(int threads) {
  const Bytes body = geometry.bodyCode(region).decode(
      readBlocks(image, Density::Dense, geometry.bodyBlocks(region), threads), 0, threads);
  ByteReader reader(body, "footer");
  Bytes encrypted(payload.width);
  for (Bytes* part : {&envelope.tags, &envelope.attachment, &encrypted})
    std::copy_n(reader.bytes(part->size()).data, part->size(), part->begin());
  return encrypted;
}

std::pair<Bytes, DecryptReport> Contents::open(const Opener& opener, const DecryptOptions& options) {
  DecryptOptions strict = options;
  strict.recovery = Recovery::Refuse;
  strict.context = geometry.context(regionCode, options.context);
  // The key and the header are checked before the body, the slow part, is read.
  if (!opener.open(envelope, payload, strict).region.isWhole())
    throw Error(ErrorCode::Damaged, "damaged: the sender left a part of the compressed picture unprotected.");

  Bytes bytes = readBody(options.cpu.threads);
  const ImageView view{payload, bytes.data(), bytes.size()};
  try {
    DecryptReport report = opener.decryptDetached(view, envelope, view, strict);
    return {std::move(bytes), std::move(report)};
  } catch (const Error& error) {
    if (error.code() != ErrorCode::Damaged) throw;
    throw beyondRepair("covered pixels or the footer");
  }
}

Error beyondRepair(const std::string& part) {
  return {ErrorCode::Damaged, "damaged: the " + part +
                                  " of this robust cipher image changed beyond repair. It was painted over, "
                                  "filtered, or saved at too low a JPEG quality; ask "
                                  "the sender for another copy."};
}

}  // namespace chaoscrypt::robust
