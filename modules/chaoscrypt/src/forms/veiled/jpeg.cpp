// Where the sealed part and its traces lie in a JPEG file.
#include <string>

#include "forms/veiled/host.hpp"

namespace chaoscrypt::veiled {
namespace {

using namespace std::string_view_literals;

constexpr std::uint8_t kEnd = 0xd9, kScan = 0xda, kTable = 0xdb, kApp0 = 0xe0, kApp9 = 0xe9, kComment = 0xfe;
constexpr std::string_view kPieceName = "chaoscrypt\0"sv;
constexpr std::size_t kMostBodyBytes = 65533;

/// A quantisation table that spells the trace, and that the real table 0 replaces. Tools that remove all
/// metadata leave it.
std::string traceTable() {
  std::string body = '\0' + std::string(kTraceText);
  body.resize(65, ' ');
  return body;
}

bool isMetadata(std::uint8_t marker) {
  return (marker & 0xf0) == kApp0 || marker == kComment;
}

Part classify(std::uint8_t marker, std::string_view whole, std::string_view body) {
  if (marker == kApp9 && body.substr(0, kPieceName.size()) == kPieceName)
    return {Part::Role::Piece, whole, body.substr(kPieceName.size())};
  if ((marker == kComment && body.substr(0, body.find('\0')) == kTraceText) ||
      (marker == kTable && body == traceTable()))
    return {Part::Role::Trace, whole, {}};
  return {isMetadata(marker) ? Part::Role::Other : Part::Role::Shown, whole, whole};
}

/// Passes over coded data, with its stuffed zeros and restart markers, and over fill bytes.
std::size_t nextMarker(std::string_view text, std::size_t at) {
  for (; (at = text.find('\xff', at)) < text.size() - 1; ++at) {
    const auto next = static_cast<std::uint8_t>(text[at + 1]);
    if (next > 1 && next != 0xff && (next < 0xd0 || next > 0xd8)) return at;
  }
  return text.size();
}

void split(ByteSpan file, Host& host) {
  const std::string_view text = file.text();
  host.parts.push_back({Part::Role::Other, text.substr(0, 2), {}});
  for (std::size_t at = 2;;) {
    const std::size_t start = nextMarker(text, at);
    const std::string_view gap = text.substr(at, start - at);
    if (!gap.empty())
      host.parts.push_back({host.piecesAt > 0 ? Part::Role::Shown : Part::Role::Other, gap, gap});
    if (start == text.size()) return;
    const std::uint8_t marker = file.data[start + 1];
    if (marker == kEnd) {
      host.complete = host.piecesAt > 0;
      return;
    }
    const std::size_t size = bigEndian(text.substr(start + 2, 2));
    if (size < 2 || text.size() - start < 4) return;
    // The pieces follow the frame header, as some programs look for the size only near a file's start.
    if (host.tracesAt == 0 && !isMetadata(marker)) host.tracesAt = host.parts.size();
    if (host.piecesAt == 0 && marker == kScan) host.piecesAt = host.parts.size();
    host.parts.push_back(classify(marker, text.substr(start, size + 2), text.substr(start + 4, size - 2)));
    at = start + host.parts.back().whole.size;
  }
}

void appendSegment(Bytes& file, std::uint8_t marker, std::string_view name, ByteSpan content) {
  file.insert(file.end(), {0xff, marker});
  appendBigEndian(file, 2 + name.size() + content.size, 2);
  append(file, name);
  append(file, content);
}

void appendTraces(Bytes& file) {
  appendSegment(file, kComment, kTraceText, {});
  appendSegment(file, kTable, traceTable(), {});
}

void appendPiece(Bytes& file, ByteSpan content) {
  appendSegment(file, kApp9, kPieceName, content);
}

}  // namespace

// Full segments, since ImageMagick joins them and cuts them again at the greatest size.
const HostFormat kJpeg{
    "\xff\xd8\xff",        split, appendTraces, appendPiece, kMostBodyBytes - kPieceName.size(),
    [](Bytes& /*file*/) {}};

}  // namespace chaoscrypt::veiled
