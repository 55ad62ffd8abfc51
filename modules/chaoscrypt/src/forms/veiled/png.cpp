// Where the sealed part and its trace lie in a PNG file.
#include <string>

#include "base/crc32.hpp"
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
  return type == "IHDR" || type == "PLTE" || type == "tRNS" || type == "IDAT" ? Part::Role::Shown
                                                                              : Part::Role::Other;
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
const HostFormat kPng{kMagic, split, appendTraces, appendPiece, 4 << 20};

}  // namespace chaoscrypt::veiled
