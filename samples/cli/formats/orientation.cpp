#include "formats/orientation.hpp"

#include <algorithm>

#include "formats/exif.hpp"
#include "formats/metadata.hpp"

namespace chaoscrypt::cli {
namespace {

Image turned(ConstImageView stored, int orientation) {
  const bool transposed = orientation >= 5;
  const bool fromRight = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool fromBottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  ImageInfo info = stored.info;
  if (transposed) std::swap(info.width, info.height);
  const auto pixelBytes = static_cast<std::ptrdiff_t>(info.format.pixelBytes());
  const std::uint8_t* const origin =
      stored.at(fromRight ? stored.info.width - 1 : 0, fromBottom ? stored.info.height - 1 : 0);
  std::ptrdiff_t across = fromRight ? -pixelBytes : pixelBytes;
  std::ptrdiff_t down = static_cast<std::ptrdiff_t>(stored.stride) * (fromBottom ? -1 : 1);
  if (transposed) std::swap(across, down);

  Image result(info);
  constexpr int kColumns = 64;  // At a time, so that the rows that they come from stay in the cache.
  for (int left = 0; left < info.width; left += kColumns) {
    const int right = std::min(info.width, left + kColumns);
    for (int y = 0; y < info.height; ++y) {
      std::uint8_t* to = result.view().row(y) + left * pixelBytes;
      for (int x = left; x < right; ++x, to += pixelBytes)
        std::memcpy(to, origin + y * down + x * across, pixelBytes);
    }
  }
  return result;
}

/// The property is an attribute or an element, and its value one digit.
void resetXmpOrientation(Bytes& xmp) {
  constexpr std::string_view kName = "tiff:Orientation";
  const std::string_view text = ByteSpan(xmp).text();
  for (std::size_t at = text.find(kName); at != std::string_view::npos; at = text.find(kName, at + 1)) {
    const std::size_t digit = text.find_first_not_of("=\"'> \t\r\n", at + kName.size());
    if (digit != std::string_view::npos && text[digit] >= '2' && text[digit] <= '8') xmp[digit] = '1';
  }
}

}  // namespace

void turnUpright(Image& image, Attachments& metadata, int orientation) {
  // Also where the decoder did the turning, as libheif does.
  resetExifOrientation(metadata);
  if (metadata.count(kXmp) > 0) resetXmpOrientation(metadata[kXmp]);
  if (orientation < 2 || orientation > 8) return;
  image = turned(image.view(), orientation);
  if (const std::optional<Resolution> resolution = resolutionOf(metadata); resolution && orientation >= 5)
    setResolution(metadata, {resolution->y, resolution->x});
}

}  // namespace chaoscrypt::cli
