#include "videoio/container_head.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace chaoscrypt::videoio {
namespace {

/// A box or an element: its name's bytes, and where its body lies.
struct Part {
  std::string name;
  std::uint64_t start = 0;
  std::uint64_t end = 0;
};

constexpr std::uint64_t kNoEnd = std::uint64_t{1} << 62;
constexpr std::size_t kMostParts = 4096;

std::uint64_t numberIn(const Bytes& bytes, std::size_t at, std::size_t size) {
  std::uint64_t value = 0;
  for (std::size_t i = at; i < std::min(at + size, bytes.size()); ++i) value = value << 8 | bytes[i];
  return value;
}

std::optional<Part> boxAt(const Bytes& head, std::uint64_t at) {
  if (head.size() < 8) return std::nullopt;
  const bool wide = numberIn(head, 0, 4) == 1;
  const std::uint64_t size = wide ? numberIn(head, 8, 8) : numberIn(head, 0, 4);
  return Part{{head.begin() + 4, head.begin() + 8},
              at + (wide ? 16 : 8),
              size == 0 || size > kNoEnd ? kNoEnd : at + size};
}

/// Its name and its size each tell their own length by their leading zeros.
std::optional<Part> elementAt(const Bytes& head, std::uint64_t at) {
  const auto lengthAt = [&head](std::size_t i) -> std::size_t {
    return i < head.size() && head[i] != 0 ? __builtin_clz(head[i]) - 23 : 99;
  };
  const std::size_t name = lengthAt(0);
  const std::size_t length = lengthAt(name);
  if (name + length > head.size()) return std::nullopt;
  const std::uint64_t size = numberIn(head, name, length) & ((std::uint64_t{1} << 7 * length) - 1);
  const bool unknown = size == (std::uint64_t{1} << 7 * length) - 1;
  return Part{
      {head.data(), head.data() + name}, at + name + length, unknown ? kNoEnd : at + name + length + size};
}

class Tree {
 public:
  Tree(const ReadBytes& read, decltype(boxAt)* partAt) : read_(read), partAt_(partAt) {}

  /// Up to `most` of them, or of all parts for an empty name.
  std::vector<Part> all(const Part& parent, std::string_view name, std::size_t most = kMostParts) const {
    std::vector<Part> found;
    std::uint64_t at = parent.start;
    for (std::size_t count = 0; count < kMostParts && found.size() < most && at < parent.end; ++count) {
      const std::optional<Part> part = partAt_(read_(at, 16), at);
      if (!part || part->end < part->start) break;
      if (name.empty() || part->name == name) found.push_back(*part);
      at = part->end;
    }
    return found;
  }

  /// An empty part if there is none.
  Part down(Part part, std::initializer_list<std::string_view> path) const {
    for (const std::string_view name : path) {
      const std::vector<Part> found = all(part, name, 1);
      part = found.empty() ? Part() : found.front();
    }
    return part;
  }

  Bytes body(const Part& part) const {
    return read_(part.start, std::min<std::uint64_t>(part.end - part.start, 64));
  }

 private:
  const ReadBytes& read_;
  decltype(boxAt)* partAt_;
};

/// The clean aperture is four fractions: its width and height, then how far its centre has moved.
Crop cropOfMp4(const Tree& tree, int videoTrack, int width, int height) {
  for (const Part& track : tree.all(tree.down({"", 0, kNoEnd}, {"moov"}), "trak")) {
    if (ByteSpan(tree.body(tree.down(track, {"mdia", "hdlr"}))).text().find("vide") != 8 || videoTrack-- > 0)
      continue;
    Part part = tree.down(track, {"mdia", "minf", "stbl", "stsd"});
    part.start += 8;  // A version and a count.
    part = tree.down(part, {""});
    part.start += 78;  // The fields of every visual sample entry.
    const Bytes aperture = tree.body(tree.down(part, {"clap"}));
    const auto value = [&](std::size_t i) {
      return static_cast<std::int32_t>(numberIn(aperture, 8 * i, 4)) /
             static_cast<double>(numberIn(aperture, 8 * i + 4, 4));
    };
    if (!(value(0) >= 1 && value(1) >= 1) || !std::isfinite(value(0) + value(1) + value(2) + value(3))) break;
    const auto pixels = [](double count, int side) {
      return static_cast<std::uint32_t>(std::lround(std::clamp<double>(count, 0, side)));
    };
    const double left = std::floor((width - value(0)) / 2 + value(2));
    const double top = std::floor((height - value(1)) / 2 + value(3));
    return {pixels(top, height), pixels(height - top - value(1), height), pixels(left, width),
            pixels(width - left - value(0), width)};
  }
  return {};
}

Crop cropOfMatroska(const Tree& tree, int videoTrack) {
  constexpr std::string_view kSegment = "\x18\x53\x80\x67", kTracks = "\x16\x54\xae\x6b", kEntry = "\xae",
                             kVideo = "\xe0";
  for (const Part& track : tree.all(tree.down({"", 0, kNoEnd}, {kSegment, kTracks}), kEntry)) {
    const Part video = tree.down(track, {kVideo});
    if (video.name.empty() || videoTrack-- > 0) continue;
    const auto pixels = [&](std::string_view name) {
      return static_cast<std::uint32_t>(numberIn(tree.body(tree.down(video, {name})), 0, 8));
    };
    return {pixels("\x54\xbb"), pixels("\x54\xaa"), pixels("\x54\xcc"), pixels("\x54\xdd")};
  }
  return {};
}

}  // namespace

Crop cropOf(const ReadBytes& read, int videoTrack, int width, int height) {
  return ByteSpan(read(0, 4)).text() == "\x1a\x45\xdf\xa3"
             ? cropOfMatroska({read, elementAt}, videoTrack)
             : cropOfMp4({read, boxAt}, videoTrack, width, height);
}

bool hasIndexAtEnd(const ReadBytes& read) {
  for (const Part& box : Tree(read, boxAt).all({"", 0, kNoEnd}, "")) {
    if (box.name == "moov" || box.name == "mdat") return box.name == "mdat";
  }
  return false;
}

}  // namespace chaoscrypt::videoio
