// The attachments that hold a picture's metadata.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

#include "chaoscrypt/envelope.hpp"

/// A picture's metadata, as the attachments that docs/format.md describes. On decrypting, their sender chose
/// every byte.
namespace chaoscrypt::imageio {

inline constexpr const char* kIcc = "icc";
inline constexpr const char* kExif = "exif";
inline constexpr const char* kXmp = "xmp";
inline constexpr const char* kIptc = "iptc";
inline constexpr const char* kResolution = "resolution";
inline constexpr const char* kPalette = "palette";
inline constexpr const char* kTexts = "texts";
inline constexpr const char* kTiffFields = "tiff";
inline constexpr const char* kCicp = "png:cICP";

/// The most that is read of one block.
inline constexpr std::size_t kMetadataBytes = 64 << 20;

inline bool startsWith(ByteSpan bytes, std::string_view prefix) {
  return bytes.text().substr(0, prefix.size()) == prefix;
}

inline ByteSpan withoutPrefix(ByteSpan bytes, std::string_view prefix) {
  return startsWith(bytes, prefix) ? ByteSpan(bytes.data + prefix.size(), bytes.size - prefix.size()) : bytes;
}

/// Empty if it is absent.
inline ByteSpan blockOf(const Attachments& metadata, const std::string& name) {
  const auto found = metadata.find(name);
  return found != metadata.end() ? ByteSpan(found->second) : ByteSpan();
}

inline void setBlock(Attachments& metadata, const std::string& name, ByteSpan bytes) {
  if (bytes.size > 0) metadata[name] = Bytes(bytes.begin(), bytes.end());
}

/// From its TIFF header on.
inline ByteSpan exifOf(const Attachments& metadata) {
  return withoutPrefix(blockOf(metadata, kExif), {"Exif\0\0", 6});
}

/// IIM records, or Photoshop resources, which start with "8BIM".
inline ByteSpan iptcOf(const Attachments& metadata) {
  return withoutPrefix(blockOf(metadata, kIptc), {"Photoshop 3.0\0", 14});
}

/// What comes before the next `end`, which is taken off with it.
inline std::string_view takeUntil(std::string_view& text, char end) {
  const std::string_view part = text.substr(0, text.find(end));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

/// Adds a comment or another named text. What is not UTF-8 is taken for Latin-1. False for binary data.
bool addText(Attachments& metadata, std::string_view keyword, std::string_view text);
/// Keywords and their texts, which point into the metadata.
std::vector<std::pair<std::string_view, std::string_view>> textsOf(const Attachments& metadata);

/// Takes out every thumbnail and preview, each of which would show all that a region hides. True if it found
/// any.
bool removePreviews(Attachments& metadata);

/// In pixels a metre. The attachment is this record as it lies in memory.
struct Resolution {
  std::uint32_t x = 0;
  std::uint32_t y = 0;
};

inline std::optional<Resolution> resolutionOf(const Attachments& metadata) {
  const ByteSpan block = blockOf(metadata, kResolution);
  Resolution resolution;
  if (block.size == sizeof resolution) std::memcpy(&resolution, block.data, block.size);
  const auto valid = [](std::uint32_t value) { return value > 0 && value <= INT32_MAX; };
  return valid(resolution.x) && valid(resolution.y) ? std::optional(resolution) : std::nullopt;
}

inline void setResolution(Attachments& metadata, Resolution resolution) {
  setBlock(metadata, kResolution, {&resolution, sizeof resolution});
}

/// From pixels in a unit of so many metres. Values that no file means are passed over.
inline void setResolution(Attachments& metadata, double x, double y, double metres) {
  const auto valid = [metres](double value) { return value / metres >= 1 && value / metres < INT32_MAX; };
  if (!valid(x) || !valid(y)) return;
  setResolution(metadata, {static_cast<std::uint32_t>(std::lround(x / metres)),
                           static_cast<std::uint32_t>(std::lround(y / metres))});
}

}  // namespace chaoscrypt::imageio
