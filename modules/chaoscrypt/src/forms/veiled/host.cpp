#include "forms/veiled/host.hpp"

#include <algorithm>

#include "base/byte_io.hpp"

namespace chaoscrypt::veiled {
namespace {

std::size_t contentBytes(const std::vector<Part>& parts, Part::Role role) {
  std::size_t bytes = 0;
  for (const Part& part : parts) bytes += part.role == role ? part.content.size : 0;
  return bytes;
}

}  // namespace

std::optional<Host> Host::split(ByteSpan file) {
  for (const HostFormat* format : {&kJpeg, &kPng}) {
    if (file.text().substr(0, format->magic.size()) != format->magic) continue;
    Host host;
    host.format = format;
    format->split(file, host);
    const std::uint8_t* const end = host.parts.back().whole.end();
    host.parts.push_back({Part::Role::Other, ByteSpan(end, file.end() - end), {}});
    return host;
  }
  return std::nullopt;
}

bool Host::has(Part::Role role) const {
  return std::any_of(parts.begin(), parts.end(), [role](const Part& part) { return part.role == role; });
}

crypto::Digest Host::digestOfShown() const {
  Bytes shown;
  shown.reserve(contentBytes(parts, Part::Role::Shown));
  for (const Part& part : parts) {
    if (part.role == Part::Role::Shown) append(shown, part.content);
  }
  return crypto::sha256(shown);
}

Bytes Host::joinPieces() const {
  Bytes joined;
  joined.reserve(contentBytes(parts, Part::Role::Piece));
  std::uint32_t index = 0;
  for (const Part& part : parts) {
    if (part.role != Part::Role::Piece) continue;
    ByteReader reader(part.content, "sealed part");
    reader.require(reader.u32() == index++);
    append(joined, reader.bytes(reader.left()));
  }
  return joined;
}

Bytes Host::with(ByteSpan sealedPart) const {
  Bytes file;
  file.reserve(parts.back().whole.end() - parts.front().whole.data + sealedPart.size +
               sealedPart.size / 1024 + 256);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i == tracesAt) format->appendTraces(file);
    ByteReader rest(i == piecesAt ? sealedPart : ByteSpan(), "sealed part");
    for (std::uint32_t index = 0; rest.left() > 0; ++index) {
      ByteWriter piece;
      piece.u32(index);
      piece.bytes(rest.bytes(std::min(rest.left(), format->pieceBytes - sizeof index)));
      format->appendPiece(file, piece.take());
    }
    if (parts[i].role == Part::Role::Shown || parts[i].role == Part::Role::Other)
      append(file, parts[i].whole);
  }
  return file;
}

}  // namespace chaoscrypt::veiled
