// A piece: its label, its contents, and sealing the two together.
#include <algorithm>

#include "base/byte_io.hpp"
#include "chaoscrypt/forms/veiled_video.hpp"
#include "chaoscrypt/sealed_bytes.hpp"
#include "crypto/primitives.hpp"

namespace chaoscrypt::veiled_video {
namespace {

constexpr std::string_view kMagic = "chaosvid";
constexpr std::size_t kBoundBytes = 48;  // The label without its size and checksum.
constexpr std::size_t kChecksumBytes = 4;
constexpr std::uint64_t kNoPosition = UINT64_MAX;
constexpr const char* kWhat = "piece of the recording";

void writeBlock(ByteWriter& writer, ByteSpan block) {
  limits::check(block.size, kMaxPieceBytes, "a packet's size in bytes");
  writer.varint(block.size);
  writer.bytes(block);
}

Bytes readBlock(ByteReader& reader) {
  const ByteSpan block = reader.bytes(reader.varint());
  return {block.begin(), block.end()};
}

void writeFields(ByteWriter& writer, const Fields& fields) {
  writer.varint(fields.size());
  for (const auto& [name, value] : fields) {
    writeBlock(writer, name);
    writeBlock(writer, value);
  }
}

Fields readFields(ByteReader& reader) {
  Fields fields;
  for (std::uint32_t left = reader.varint(); left > 0; --left) {
    std::string name(reader.bytes(reader.varint()).text());
    reader.require(fields.emplace(std::move(name), readBlock(reader)).second);
  }
  return fields;
}

std::int64_t readTime(ByteReader& reader, bool optional = false) {
  const auto time = static_cast<std::int64_t>(reader.u64());
  reader.require((optional && time == kNoTime) || (time >= -kMaxTime && time <= kMaxTime));
  return time;
}

/// A time that no reader would accept is as good as none.
std::int64_t bounded(std::int64_t time) {
  return time >= -kMaxTime && time <= kMaxTime ? time : kNoTime;
}

void writePacket(ByteWriter& writer, const Packet& packet) {
  writer.u16(packet.track);
  writer.u8((packet.key ? 1 : 0) | (packet.discard ? 2 : 0));
  writer.u64(bounded(packet.pts));
  writer.u64(bounded(packet.dts));
  writer.u64(std::clamp<std::int64_t>(packet.duration, 0, kMaxTime));
  writer.u64(packet.position.value_or(kNoPosition));
  writeFields(writer, packet.sideData);
  writeBlock(writer, packet.data);
}

Packet readPacket(ByteReader& reader) {
  Packet packet;
  packet.track = reader.u16();
  const std::uint8_t flags = reader.u8();
  packet.key = (flags & 1) != 0;
  packet.discard = (flags & 2) != 0;
  packet.pts = readTime(reader, true);
  packet.dts = readTime(reader, true);
  packet.duration = readTime(reader);
  if (const std::uint64_t position = reader.u64(); position != kNoPosition) packet.position = position;
  packet.sideData = readFields(reader);
  packet.data = readBlock(reader);
  return packet;
}

/// The label goes first, so a piece opens under no other label and as no other form.
std::string contextOf(ByteSpan label, const std::string& context) {
  return std::string(label.text().substr(0, kBoundBytes)) + context;
}

/// At the label's flags.
ByteReader checkedLabel(ByteSpan sealed) {
  ByteReader whole(sealed, kWhat);
  const ByteSpan label = whole.bytes(kLabelBytes - kChecksumBytes);
  whole.require(startsPiece(label) && whole.bytes(kChecksumBytes).text() ==
                                          ByteSpan(crypto::sha256(label).data(), kChecksumBytes).text());
  ByteReader reader(label, kWhat);
  reader.bytes(kMagic.size());
  if (reader.u8() != kVersion)
    throw Error(ErrorCode::NewerFormat, "veiled by a later release. Update chaoscrypt.");
  return reader;
}

ByteSpan afterLabel(ByteSpan sealed) {
  ByteReader reader(sealed, kWhat);
  reader.require(sizeOf(sealed) == sealed.size);
  reader.bytes(kLabelBytes);
  return reader.bytes(reader.left());
}

}  // namespace

RecordingId newRecordingId() {
  return crypto::random<RecordingId>();
}

Bytes encodeContents(const Piece& piece) {
  ByteWriter writer;
  writer.bytes(piece.recording);
  writer.bytes(piece.shown);
  writer.u64(piece.origin);
  writer.u64(piece.fileSize);
  writeFields(writer, piece.container);
  writer.varint(piece.tracks.size());
  for (const Fields& track : piece.tracks) writeFields(writer, track);
  writer.varint(piece.packets.size());
  for (const Packet& packet : piece.packets) writePacket(writer, packet);
  writer.varint(piece.fileBytes.size());
  for (const FileBytes& bytes : piece.fileBytes) {
    writer.u64(bytes.position);
    writeBlock(writer, bytes.data);
  }
  return writer.take();
}

Piece parseContents(ByteSpan contents) {
  ByteReader reader(contents, kWhat);
  Piece piece;
  std::copy_n(reader.bytes(piece.recording.size()).data, piece.recording.size(), piece.recording.begin());
  std::copy_n(reader.bytes(piece.shown.size()).data, piece.shown.size(), piece.shown.begin());
  piece.origin = readTime(reader);
  piece.fileSize = reader.u64();
  const auto requireInFile = [&](std::uint64_t position, const Bytes& data) {
    reader.require(position <= piece.fileSize && data.size() <= piece.fileSize - position);
  };
  piece.container = readFields(reader);
  const std::uint32_t tracks = reader.varint();
  reader.require(tracks <= UINT16_MAX);
  while (piece.tracks.size() < tracks) piece.tracks.push_back(readFields(reader));
  for (std::uint32_t left = reader.varint(); left > 0; --left) {
    const Packet& packet = piece.packets.emplace_back(readPacket(reader));
    reader.require(packet.track < tracks && packet.duration >= 0);
    if (packet.position) requireInFile(*packet.position, packet.data);
  }
  for (std::uint32_t left = reader.varint(); left > 0; --left) {
    piece.fileBytes.push_back({reader.u64(), readBlock(reader)});
    requireInFile(piece.fileBytes.back().position, piece.fileBytes.back().data);
  }
  reader.require(reader.left() == 0);
  return piece;
}

Bytes sealPiece(const Sealer& sealer, const Piece& piece, const std::string& context) {
  const Label& label = piece.label;
  for (const std::int64_t time : {label.start, label.end, label.entry.value_or(0), piece.origin}) {
    if (bounded(time) == kNoTime) throw Error(ErrorCode::LimitExceeded, "its timestamps are out of range.");
  }
  ByteWriter writer;
  writer.bytes(kMagic);
  writer.u8(kVersion);
  writer.u8(label.last ? 1 : 0);
  writer.u16(0);
  writer.u32(label.frames);
  writer.u64(label.index);
  writer.u64(label.start);
  writer.u64(label.end);
  writer.u64(label.entry.value_or(kNoTime));
  Bytes sealed = writer.take();

  EncryptOptions options;
  options.context = contextOf(sealed, context);
  const Bytes body = sealBytes(sealer, encodeContents(piece), options);
  limits::check(kLabelBytes + body.size(), kMaxPieceBytes, "the size in bytes of a piece of the recording");
  const auto append = [&sealed](ByteSpan bytes) { sealed.insert(sealed.end(), bytes.begin(), bytes.end()); };
  const auto size = static_cast<std::uint32_t>(kLabelBytes + body.size());
  append({&size, sizeof size});
  append({crypto::sha256(sealed).data(), kChecksumBytes});
  append(body);
  return sealed;
}

Piece openPiece(const Opener& opener, ByteSpan sealed, const std::string& context) {
  const ByteSpan body = afterLabel(sealed);
  DecryptOptions options;
  options.context = contextOf(sealed, context);
  Piece piece = parseContents(openBytes(opener, body, options).plain);
  piece.label = labelOf(sealed);
  return piece;
}

std::vector<SlotInfo> slotsOf(ByteSpan sealed) {
  return inspectBytes(afterLabel(sealed)).slots;
}

Sealer sealerOf(const Opener& opener, ByteSpan sealed, const std::string& context) {
  DecryptOptions options;
  options.context = contextOf(sealed, context);
  return {opener, envelopeOfBytes(afterLabel(sealed)), options};
}

bool startsPiece(ByteSpan bytes) {
  return bytes.text().substr(0, kMagic.size()) == kMagic;
}

Label labelOf(ByteSpan sealed) {
  ByteReader reader = checkedLabel(sealed);
  Label label;
  const std::uint8_t flags = reader.u8();
  reader.require(flags <= 1 && reader.u16() == 0);
  label.last = flags == 1;
  label.frames = reader.u32();
  label.index = reader.u64();
  label.start = readTime(reader);
  label.end = readTime(reader);
  if (const std::int64_t entry = readTime(reader, true); entry != kNoTime) label.entry = entry;
  reader.require(label.index <= INT64_MAX && label.start <= label.end);
  return label;
}

std::uint64_t sizeOf(ByteSpan sealed) {
  ByteReader reader = checkedLabel(sealed);
  reader.bytes(reader.left() - sizeof(std::uint32_t));
  const std::uint32_t size = reader.u32();
  reader.require(size >= kLabelBytes && size <= kMaxPieceBytes);
  return size;
}

}  // namespace chaoscrypt::veiled_video
