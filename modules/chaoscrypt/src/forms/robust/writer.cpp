// Sizes the footer, and seals the payload.
#include "forms/robust/writer.hpp"

#include <algorithm>

#include "base/byte_io.hpp"
#include "chaoscrypt/error.hpp"
#include "chaoscrypt/forms/robust.hpp"
#include "chaoscrypt/limits.hpp"
#include "cipher/steps.hpp"
#include "container/region_code.hpp"

namespace chaoscrypt::robust {
namespace {

/// Mends 24 wrong bytes in 255, or 48 blank ones.
constexpr std::uint32_t kBodyParity = 48;

void requireArguments(const ImageInfo& source, const EncryptOptions& options, const RobustOptions& robust) {
  requireLibraries();
  source.validate();
  if (!robustSupports(source.format)) {
    throw Error(ErrorCode::BadArgument,
                "the robust form takes gray or RGB pixels of 8 or 16 bits, and these are " +
                    source.format.name() + ". Convert the image first.");
  }
  if (robust.quality < 0 || robust.quality > 100)
    throw Error(ErrorCode::BadArgument, "the robust quality must be from 0 to 100.");
  if (options.footerRows < 0) throw Error(ErrorCode::BadArgument, "the footer's height is negative.");
}

/// Tall enough to be read after the image has been scaled down several times.
int stripeHeight(const ImageInfo& image) {
  return (image.height / 200 / kBlockSide + 1) * kBlockSide;
}

/// Sets the payload's length, and the header's with it. Returns the bytes that the body must hold.
std::uint64_t setPayload(const Sealer& sealer, std::uint64_t bytes, Sizing& sizing) {
  limits::check(bytes, limits::kSide, "the compressed picture's size in bytes");
  sizing.payload = {static_cast<int>(bytes), 1, {}};
  const Envelope envelope = sealer.begin(sizing.payload, sizing.cipher).envelope;
  sizing.geometry.headerBytes = static_cast<std::uint32_t>(envelope.header.size());
  return envelope.tags.size() + envelope.attachment.size() + bytes;
}

std::uint64_t bodyCapacity(const Sizing& sizing) {
  return sizing.geometry.holdsStrongBlocks() ? sizing.geometry.bodyCode(sizing.region).dataBytes() : 0;
}

/// Gives the footer the fewest rows that hold a body of this size, or the rows that the caller fixed.
void growFooter(std::uint64_t bodyBytes, int fixedRows, Sizing& sizing) {
  Geometry& geometry = sizing.geometry;
  const std::int64_t blocksTop = geometry.pictureEnd() + stripeHeight(geometry.image);
  const std::uint64_t bodyBlocks =
      blocksFor(bodyBytes * Code::kMaxLength / (Code::kMaxLength - kBodyParity), Density::Dense);
  const std::uint64_t blocks =
      geometry.strongBlocks() + bodyBlocks - std::min(bodyBlocks, countBlocks(sizing.region));
  geometry.blockRows = static_cast<std::uint32_t>(blocks / (geometry.cipherWidth() / kBlockSide));
  while (bodyCapacity(sizing) < bodyBytes) ++geometry.blockRows;

  std::int64_t height = blocksTop + std::int64_t{geometry.blockRows} * kBlockSide;
  if (fixedRows > 0) {
    const std::int64_t needed = height - geometry.image.height;
    if (fixedRows < needed) {
      throw Error(ErrorCode::BadArgument, "the footer needs " + std::to_string(needed) +
                                              " rows, and is given " + std::to_string(fixedRows) + ".");
    }
    height += fixedRows - needed;
  }
  limits::check(height, limits::kSide, "the image's height with its footer");
  geometry.cipherHeight = static_cast<int>(height);
  geometry.blockRows = static_cast<std::uint32_t>((height - blocksTop) / kBlockSide);
  ImageInfo{geometry.cipherWidth(), geometry.cipherHeight, geometry.image.format}.validate();
}

}  // namespace

Sizing sizeCarrier(const Sealer& sealer, const ImageInfo& source, const EncryptOptions& options,
                   const RobustOptions& robust) {
  requireArguments(source, options, robust);
  Sizing sizing;
  sizing.region = regionToCover(source, options).snapped(kCellSide);
  sizing.tiles = cutIntoTiles(sizing.region);
  sizing.cipher = options;
  sizing.cipher.region.reset();
  sizing.geometry.image = {source.width, source.height, source.format.withBlueFirst(false)};
  sizing.geometry.regionBytes = static_cast<std::uint32_t>(encodeRegion(sizing.region).size());
  sizing.geometry.bodyParity = kBodyParity;

  const std::uint64_t allowance = payloadAllowance(sizing.tiles, robust.quality);
  std::uint64_t body = setPayload(sealer, allowance, sizing);
  growFooter(body, options.footerRows, sizing);
  // The payload takes all that is left, less what its own growth adds to the tags and the header.
  std::uint64_t spare = bodyCapacity(sizing) - std::min(body, bodyCapacity(sizing));
  while ((body = setPayload(sealer, allowance + spare, sizing)) > bodyCapacity(sizing)) {
    if (spare == 0) throw Error(ErrorCode::BadArgument, "the footer needs another 8 rows.");
    spare -= std::min(spare, body - bodyCapacity(sizing));
  }
  return sizing;
}

Image sealPayload(const Sealer& sealer, ConstImageView source, const Sizing& sizing, Bytes payload) {
  const Bytes regionCode = encodeRegion(sizing.region);
  EncryptOptions options = sizing.cipher;
  options.context = sizing.geometry.context(regionCode, options.context);
  const ImageView bytes{sizing.payload, payload.data(), payload.size()};
  const Envelope envelope = sealer.encryptDetached(bytes, bytes, options);

  ByteWriter table;
  table.bytes(regionCode);
  table.bytes(envelope.header);
  ByteWriter body;
  body.bytes(envelope.tags);
  body.bytes(envelope.attachment);
  body.bytes(payload);
  return drawCarrier(source, sizing.geometry, sizing.region, table.take(), body.take(), options.cpu.threads);
}

}  // namespace chaoscrypt::robust
