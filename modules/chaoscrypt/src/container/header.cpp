#include "container/header.hpp"

#include <algorithm>

#include "base/byte_io.hpp"
#include "chaoscrypt/limits.hpp"

namespace chaoscrypt {
namespace {

constexpr std::size_t kFrameBytes =
    kHeaderMagic.size() + 4 + 1;  // Magic, size and version: the same in every version.
constexpr std::size_t kChecksumBytes = 8;
constexpr std::size_t kEndBytes = sizeof(crypto::Digest) + kChecksumBytes;
constexpr std::uint8_t kAlphaOmitted = 1;

/// The header's bytes, once its checksum holds.
ByteSpan checkedFrame(ByteSpan bytes) {
  if (bytes.text().substr(0, kHeaderMagic.size()) != kHeaderMagic) {
    throw Error(ErrorCode::NotEncrypted, "not a chaoscrypt envelope.");
  }
  ByteReader reader(bytes, "header");
  reader.bytes(kHeaderMagic.size());
  const std::size_t size = reader.u32();
  reader.require(size >= kFrameBytes + kEndBytes && size <= bytes.size);
  const crypto::Digest digest = crypto::sha256({bytes.data, size - kChecksumBytes});
  if (!std::equal(digest.begin(), digest.begin() + kChecksumBytes, bytes.data + size - kChecksumBytes)) {
    throw Error(ErrorCode::Damaged, "damaged: the header fails its checksum.");
  }
  return {bytes.data, size};
}

Header parseFields(ByteReader& reader) {
  Header header;
  header.scheme = static_cast<Scheme>(reader.u8());
  header.image.format.sample = static_cast<Sample>(reader.u8());
  header.image.format.layout = static_cast<Layout>(reader.u8());
  const std::uint8_t flags = reader.u8();
  if (!findScheme(header.scheme) || !header.image.format.valid() || flags > kAlphaOmitted) {
    throw Error(ErrorCode::NewerFormat,
                "it uses a scheme or pixel type that this release does not know. Update chaoscrypt.");
  }
  header.alphaOmitted = flags == kAlphaOmitted;
  const std::uint32_t width = reader.u32();
  const std::uint32_t height = reader.u32();
  reader.require(width > 0 && height > 0 && (!header.alphaOmitted || header.image.format.hasAlpha()));
  limits::check(std::max(width, height), limits::kSide, "the image's longer side");
  header.image.width = static_cast<int>(width);
  header.image.height = static_cast<int>(height);
  header.image.validate();

  header.bands = reader.u32();
  header.attachmentBytes = reader.u64();
  limits::check(header.attachmentBytes, limits::kAttachmentBytes, "the attachments' size in bytes");
  const ByteSpan nonce = reader.bytes(header.nonce.size());
  std::copy(nonce.begin(), nonce.end(), header.nonce.begin());

  for (int slots = reader.u8(); slots > 0; --slots) {
    const auto type = static_cast<SlotType>(reader.u8());
    const ByteSpan body = reader.bytes(reader.u16());
    header.slots.push_back({type, {body.begin(), body.end()}});
  }
  validateSlots(header.slots);
  header.regionCode = reader.bytes(reader.left());
  return header;
}

}  // namespace

Bytes encodeHeaderBody(const Header& header) {
  ByteWriter writer;
  writer.reserve(256 + header.regionCode.size);  // With one slot, the whole header fits.
  writer.bytes(kHeaderMagic);
  writer.u32(0);
  writer.u8(kFormatVersion);
  writer.u8(static_cast<std::uint8_t>(header.scheme));
  writer.u8(static_cast<std::uint8_t>(header.image.format.sample));
  writer.u8(static_cast<std::uint8_t>(header.image.format.layout));
  writer.u8(header.alphaOmitted ? kAlphaOmitted : 0);
  writer.u32(header.image.width);
  writer.u32(header.image.height);
  writer.u32(header.bands);
  writer.u64(header.attachmentBytes);
  writer.bytes(header.nonce);
  writer.u8(header.slots.size());
  for (const Slot& slot : header.slots) {
    writer.u8(static_cast<std::uint8_t>(slot.type));
    writer.u16(slot.body.size());
    writer.bytes(slot.body);
  }
  writer.bytes(header.regionCode);

  Bytes body = writer.take();
  const auto size = static_cast<std::uint32_t>(body.size() + kEndBytes);
  std::memcpy(&body[kHeaderMagic.size()], &size, sizeof size);
  return body;
}

Bytes finishHeader(Bytes body, const crypto::Digest& mac) {
  body.insert(body.end(), mac.begin(), mac.end());
  const crypto::Digest digest = crypto::sha256(body);
  body.insert(body.end(), digest.begin(), digest.begin() + kChecksumBytes);
  return body;
}

StoredHeader parseHeader(ByteSpan bytes) {
  const ByteSpan frame = checkedFrame(bytes);
  StoredHeader stored;
  stored.size = frame.size;
  stored.body = {frame.data, frame.size - kEndBytes};
  std::copy_n(stored.body.end(), stored.mac.size(), stored.mac.begin());

  ByteReader reader(stored.body, "header");
  reader.bytes(kFrameBytes - 1);
  requireKnownVersion(reader.u8());
  stored.fields = parseFields(reader);
  return stored;
}

StoredHeader parseHeader(const Envelope& envelope) {
  StoredHeader stored = parseHeader(ByteSpan(envelope.header));
  if (stored.size != envelope.header.size() ||
      envelope.tags.size() != std::uint64_t{stored.fields.bands} * kTagBytes ||
      envelope.attachment.size() != stored.fields.attachmentBytes) {
    throw Error(ErrorCode::Damaged, "damaged: the envelope does not have the size that its header gives.");
  }
  return stored;
}

void requireKnownVersion(int version) {
  if (version == 0) throw Error(ErrorCode::Damaged, "damaged: there is no format version 0.");
  if (version > kFormatVersion) {
    throw Error(ErrorCode::NewerFormat, "written in format version " + std::to_string(version) +
                                            ", and this release reads up to " +
                                            std::to_string(kFormatVersion) + ". Update chaoscrypt.");
  }
}

}  // namespace chaoscrypt
