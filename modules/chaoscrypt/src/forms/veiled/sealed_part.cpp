#include "forms/veiled/sealed_part.hpp"

#include "base/byte_io.hpp"
#include "base/crc32.hpp"
#include "container/region_code.hpp"

namespace chaoscrypt::veiled {
namespace {

/// The magic number, the size of the fields, and the checksum.
constexpr std::size_t kFrameBytes = kMagic.size() + 4 + 4;

/// The head says how long it is, so no two pairs give one context.
std::string contextFor(ByteSpan head, const std::string& callers) {
  return std::string(head.text()) + callers;
}

Bytes encodeHead(const std::optional<Region>& region, ByteSpan mark) {
  limits::check(mark.size, 255, "the length of the mark in bytes");
  const Bytes code = region ? encodeRegion(*region) : Bytes();
  ByteWriter writer;
  writer.bytes(kMagic);
  writer.u32(2 + mark.size + 8 + code.size());
  writer.u8(kVersion);
  writer.u8(mark.size);
  writer.bytes(mark);
  writer.u32(region ? region->imageWidth() : 0);
  writer.u32(region ? region->imageHeight() : 0);
  writer.bytes(code);
  const Bytes checked = writer.take();
  ByteWriter head;
  head.bytes(checked);
  head.u32(crc32(checked));
  return head.take();
}

}  // namespace

Bytes sealPart(const Sealer& sealer, ByteSpan original, const EncryptOptions& options, ByteSpan mark) {
  const Bytes head = encodeHead(options.region, mark);
  EncryptOptions bound = options;
  bound.context = contextFor(head, options.context);
  Bytes part = sealBytes(sealer, original, bound);
  part.insert(part.begin(), head.begin(), head.end());
  return part;
}

void mendStart(Bytes& part) {
  const auto parses = [&part] {
    try {
      return inspectBytes(SealedPart(part).sealed).image.width > 0;
    } catch (const Error&) {
      return false;
    }
  };
  if (parses()) return;
  constexpr std::size_t kMostBytes = 1024;
  for (std::size_t bit = 0; bit < 8 * std::min(part.size(), kMostBytes); ++bit) {
    part[bit / 8] ^= 1 << bit % 8;
    if (parses()) return;
    part[bit / 8] ^= 1 << bit % 8;
  }
}

SealedPart::SealedPart(ByteSpan bytes) {
  ByteReader frame(bytes, "sealed part");
  frame.require(frame.bytes(kMagic.size()).text() == kMagic);
  ByteReader fields(frame.bytes(frame.u32()), "sealed part");
  head = {bytes.data, kFrameBytes + fields.left()};
  frame.require(frame.u32() == crc32({head.data, head.size - 4}));
  sealed = frame.bytes(frame.left());

  const int version = fields.u8();
  if (version > kVersion) {
    throw Error(ErrorCode::NewerFormat, "written in version " + std::to_string(version) +
                                            " of the veiled form, and this release reads up to " +
                                            std::to_string(kVersion) + ". Update chaoscrypt.");
  }
  mark = fields.bytes(fields.u8());
  const std::uint32_t width = fields.u32();
  const std::uint32_t height = fields.u32();
  fields.require(version > 0 && (width == 0) == (height == 0) && (width > 0 || fields.left() == 0) &&
                 std::max(width, height) <= limits::kSide);
  if (width > 0)
    region = decodeRegion(fields.bytes(fields.left()), static_cast<int>(width), static_cast<int>(height));
}

DecryptOptions SealedPart::bound(DecryptOptions options) const {
  options.context = contextFor(head, options.context);
  return options;
}

OpenedBytes SealedPart::open(const Opener& opener, const DecryptOptions& options) const {
  return openBytes(opener, sealed, bound(options));
}

}  // namespace chaoscrypt::veiled
