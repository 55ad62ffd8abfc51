// Where the sealed part and its trace lie in a PNG file.
#include <algorithm>
#include <array>
#include <string>

#include "base/crc32.hpp"
#include "chaoscrypt/crc_repair.hpp"
#include "forms/veiled/host.hpp"

namespace chaoscrypt::veiled {
namespace {

constexpr std::string_view kMagic = "\x89PNG\r\n\x1a\n";
/// Ancillary, private and safe to copy.
constexpr std::string_view kPieceType = "chVl";

std::string traceChunk() {
  return std::string("Comment") + '\0' + std::string(kTraceText);
}

Part::Role roleOf(std::string_view type, std::string_view data) {
  if (type == kPieceType) return Part::Role::Piece;
  if (type == "tEXt" && data == traceChunk()) return Part::Role::Trace;
  // The last three make an animation, whose frames a viewer shows in place of the picture.
  constexpr std::array<std::string_view, 7> kShown{"IHDR", "PLTE", "tRNS", "IDAT", "acTL", "fcTL", "fdAT"};
  return std::count(kShown.begin(), kShown.end(), type) > 0 ? Part::Role::Shown : Part::Role::Other;
}

void split(ByteSpan file, Host& host) {
  host.parts.push_back({Part::Role::Other, file.text().substr(0, kMagic.size()), {}});
  for (std::string_view rest = file.text().substr(kMagic.size()); rest.size() >= 12;) {
    const std::string_view type = rest.substr(4, 4);
    const std::string_view data = rest.substr(8, bigEndian(rest.substr(0, 4)));
    if (host.tracesAt == 0 && type == "IDAT") host.tracesAt = host.parts.size();
    if (type == "IEND") {
      host.piecesAt = host.parts.size();
      host.complete = host.tracesAt > 0;
      return;
    }
    host.parts.push_back({roleOf(type, data), rest.substr(0, data.size() + 12), data});
    rest.remove_prefix(host.parts.back().whole.size);
  }
}

void mend(Bytes& file) {
  const std::string_view text = ByteSpan(file).text();
  for (std::size_t at = kMagic.size(); text.size() - at >= 12;) {
    const std::size_t size = bigEndian(text.substr(at, 4));
    if (size > text.size() - at - 12) return;
    const std::string_view checked = text.substr(at + 4, size + 4);
    mendOneBit(&file[at + 4], checked.size(), crc32(checked) ^ bigEndian(text.substr(at + 8 + size, 4)));
    at += size + 12;
  }
}

void appendChunk(Bytes& file, std::string_view type, ByteSpan data) {
  appendBigEndian(file, data.size, 4);
  append(file, type);
  append(file, data);
  appendBigEndian(file, crc32(data, crc32(type)), 4);
}

void appendTraces(Bytes& file) {
  appendChunk(file, "tEXt", traceChunk());
}

void appendPiece(Bytes& file, ByteSpan content) {
  appendChunk(file, kPieceType, content);
}

}  // namespace

// libpng warns of a chunk above 8 MB.
const HostFormat kPng{kMagic, split, appendTraces, appendPiece, 4 << 20, mend};

}  // namespace chaoscrypt::veiled
