// Cuts a piece into chunks, each an H.264 SEI message of unregistered user data, and gathers them again.
#include <algorithm>
#include <utility>

#include "base/byte_io.hpp"
#include "chaoscrypt/forms/veiled_video.hpp"
#include "crypto/primitives.hpp"

namespace chaoscrypt::veiled_video {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kUuid = "\x8d\x3c\x6b\x1e\x57\xa9\x4f\x62\xb4\x0d\xe7\x91\x2a\xc5\x78\xf3";
constexpr std::string_view kStartCode = "\0\0\1"sv;
constexpr std::uint8_t kSei = 6;
constexpr std::uint8_t kUserData = 5;
constexpr std::uint8_t kStopBit = 0x80;
constexpr std::uint8_t kFirst = 1;
constexpr std::uint8_t kLast = 2;
constexpr std::size_t kHeadBytes = kUuid.size() + 3;
constexpr std::size_t kChunkBytes = 16384;  // Decoders are not used to long messages.

struct Chunk {
  std::uint8_t flags;
  std::uint16_t number;
  Bytes data;
};

struct Units {
  std::vector<ByteSpan> units;
  bool whole = true;
};

/// No unit ends in a zero byte, so those that a container adds are left off.
Units split(CodedFrame frame) {
  Units found;
  const auto add = [&found](std::string_view unit) {
    unit = unit.substr(0, unit.find_last_not_of('\0') + 1);
    if (!unit.empty()) found.units.emplace_back(unit);
  };
  std::string_view rest = frame.bytes.text();
  if (frame.lengthBytes == 0) {
    for (std::size_t start = rest.find(kStartCode); start != std::string_view::npos;) {
      rest.remove_prefix(start + kStartCode.size());
      start = rest.find(kStartCode);
      add(rest.substr(0, start));
    }
    return found;
  }
  const auto prefix = static_cast<std::size_t>(frame.lengthBytes);
  while (rest.size() >= prefix) {
    std::size_t size = 0;
    for (const char byte : rest.substr(0, prefix)) size = size << 8 | static_cast<std::uint8_t>(byte);
    if (size > rest.size() - prefix) break;
    add(rest.substr(prefix, size));
    rest.remove_prefix(prefix + size);
  }
  found.whole = rest.empty();
  return found;
}

bool isSlice(ByteSpan unit) {
  const int type = unit.data[0] & 31;
  return type >= 1 && type <= 5;
}

/// With a 3 wherever two zeros would start a start code.
Bytes escaped(const Bytes& raw) {
  Bytes unit;
  unit.reserve(raw.size() + 16);
  int zeros = 0;
  for (const std::uint8_t byte : raw) {
    if (zeros == 2 && byte <= 3) {
      unit.push_back(3);
      zeros = 0;
    }
    unit.push_back(byte);
    zeros = byte == 0 ? zeros + 1 : 0;
  }
  return unit;
}

Bytes unescaped(ByteSpan unit) {
  Bytes raw;
  raw.reserve(unit.size);
  int zeros = 0;
  for (const std::uint8_t byte : unit) {
    if (zeros < 2 || byte != 3) raw.push_back(byte);
    zeros = byte == 0 ? zeros + 1 : 0;
  }
  return raw;
}

Bytes unitOf(std::uint8_t flags, std::uint16_t number, ByteSpan data) {
  ByteWriter raw;
  raw.u8(kSei);
  raw.u8(kUserData);
  std::size_t size = kHeadBytes + data.size;
  for (; size >= 255; size -= 255) raw.u8(255);
  raw.u8(size);
  raw.bytes(kUuid);
  raw.u8(flags);
  raw.u16(number);
  raw.bytes(data);
  raw.u8(kStopBit);
  return escaped(raw.take());
}

/// A tool may have put other messages into the same unit.
std::vector<Chunk> chunksIn(ByteSpan unit) {
  if ((unit.data[0] & 31) != kSei) return {};
  const Bytes raw = unescaped(unit);
  std::size_t at = 1;
  const auto number = [&] {
    std::size_t value = 0;
    for (; at < raw.size() && raw[at] == 255; ++at) value += 255;
    return at < raw.size() ? value + raw[at++] : SIZE_MAX;
  };
  std::vector<Chunk> chunks;
  while (at < raw.size()) {
    const std::size_t type = number();
    const std::size_t size = number();
    if (size > raw.size() - at) break;
    ByteReader message({raw.data() + at, size}, "chunk");
    at += size;
    if (type != kUserData || size < kHeadBytes || message.bytes(kUuid.size()).text() != kUuid) continue;
    Chunk& chunk = chunks.emplace_back(Chunk{message.u8(), message.u16(), {}});
    const ByteSpan data = message.bytes(message.left());
    chunk.data.assign(data.begin(), data.end());
  }
  return chunks;
}

}  // namespace

int lengthBytesOf(ByteSpan extradata) {
  return extradata.size > 4 && extradata.data[0] == 1 ? (extradata.data[4] & 3) + 1 : 0;
}

Digest extended(const Digest& shown, CodedFrame frame) {
  Digest digest = shown;
  for (const ByteSpan unit : split(frame).units) {
    if (isSlice(unit)) digest = crypto::hmacSha256(digest, unit);
  }
  return digest;
}

bool carriesChunks(CodedFrame frame) {
  const std::vector<ByteSpan> units = split(frame).units;
  return std::any_of(units.begin(), units.end(), [](ByteSpan unit) { return !chunksIn(unit).empty(); });
}

CodedFrame findCarrier(ByteSpan bytes) {
  constexpr int kLengthBytes = 4;
  const std::string_view text = bytes.text();
  for (std::size_t uuid = text.find(kUuid, 1); uuid != std::string_view::npos;
       uuid = text.find(kUuid, uuid + 1)) {
    // Before it stand the unit's length, its type, the message's type, and the size in steps of 255.
    const std::size_t type = uuid < 2 ? 0 : text.find_last_not_of('\xff', uuid - 2);
    if (type == std::string_view::npos || type < 1 + kLengthBytes) continue;
    const std::size_t start = type - 1 - kLengthBytes;
    std::size_t size = 0;
    for (const char byte : text.substr(start, kLengthBytes))
      size = size << 8 | static_cast<std::uint8_t>(byte);
    const CodedFrame frame{text.substr(start, std::min(size + kLengthBytes, kMostCarrierBytes)),
                           kLengthBytes};
    if (carriesChunks(frame)) return frame;
  }
  return {};
}

Bytes withShare(CodedFrame frame, ByteSpan sealed, std::size_t number, std::size_t count) {
  ByteWriter writer;
  const auto write = [&](ByteSpan unit) {
    const int prefix = frame.lengthBytes == 0 ? 4 : frame.lengthBytes;
    const std::uint64_t value = frame.lengthBytes == 0 ? 1 : unit.size;
    limits::check(value, (std::uint64_t{1} << 8 * prefix) - 1, "the size in bytes of a part of a frame");
    for (int byte = prefix - 1; byte >= 0; --byte) writer.u8(value >> 8 * byte);
    writer.bytes(unit);
  };
  // Every frame has as many chunks, so that a chunk's number follows from its frame's.
  const std::uint64_t each = (sealed.size + count * kChunkBytes - 1) / (count * kChunkBytes);
  const std::uint64_t total = each * count;
  std::uint64_t chunk = number * each;
  const auto writeChunks = [&] {
    for (; chunk < (number + 1) * each; ++chunk) {
      const std::uint64_t from = chunk * sealed.size / total;
      const std::uint64_t to = (chunk + 1) * sealed.size / total;
      write(unitOf((chunk == 0 ? kFirst : 0) | (chunk + 1 == total ? kLast : 0), chunk,
                   {sealed.data + from, static_cast<std::size_t>(to - from)}));
    }
  };
  for (const ByteSpan unit : split(frame).units) {
    if (isSlice(unit)) writeChunks();
    if (chunksIn(unit).empty()) write(unit);
  }
  writeChunks();
  return writer.take();
}

std::vector<Run> Gatherer::add(CodedFrame frame) {
  const auto [units, whole] = split(frame);
  std::vector<Chunk> chunks;
  for (const ByteSpan unit : units) {
    for (Chunk& chunk : chunksIn(unit)) chunks.push_back(std::move(chunk));
  }
  const Run::Holds holds = chunks.empty() && whole ? Run::Holds::Nothing : Run::Holds::Part;
  const bool starts = !chunks.empty() && (chunks.front().flags & kFirst) != 0;

  std::vector<Run> complete;
  if (run_ && (starts || run_->holds != holds)) complete.push_back(*finish());
  if (!run_) {
    run_ = Run{holds, frames_, 0, {}, {}, starts};
    unbroken_ = starts;
    nextChunk_ = 0;
  }
  ++frames_;
  ++run_->frames;
  run_->shown = extended(run_->shown, frame);
  unbroken_ = unbroken_ && whole;
  for (const Chunk& chunk : chunks) {
    unbroken_ = unbroken_ && chunk.number == nextChunk_++ &&
                run_->sealed.size() + chunk.data.size() <= kMaxPieceBytes;
    if (unbroken_) run_->sealed.insert(run_->sealed.end(), chunk.data.begin(), chunk.data.end());
  }
  if (!chunks.empty() && (chunks.back().flags & kLast) != 0) {
    run_->hasEnd = true;
    if (unbroken_) run_->holds = Run::Holds::Piece;
    complete.push_back(*finish());
  }
  return complete;
}

std::optional<Run> Gatherer::finish() {
  return std::exchange(run_, std::nullopt);
}

}  // namespace chaoscrypt::veiled_video
