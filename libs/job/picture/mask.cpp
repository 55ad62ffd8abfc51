#include "job/picture/mask.hpp"

#include <algorithm>

namespace chaoscrypt::job {
namespace {

/// The pixels that have a byte other than `blank` among those from `first` to `end - 1`.
Region whereSet(ConstImageView mask, std::size_t first, std::size_t end, std::uint8_t blank = 0) {
  Image gray({mask.info.width, mask.info.height, {}});
  const std::size_t pixelBytes = mask.info.format.pixelBytes();
  for (int y = 0; y < mask.info.height; ++y) {
    const std::uint8_t* pixel = mask.row(y);
    for (int x = 0; x < mask.info.width; ++x, pixel += pixelBytes)
      gray.view().row(y)[x] =
          std::any_of(pixel + first, pixel + end, [blank](std::uint8_t byte) { return byte != blank; }) ? 1
                                                                                                        : 0;
  }
  return Region::fromMask(gray.view());
}

/// Black marks on a lighter ground, which can mean "hide these" as well as "hide all else".
bool looksInverted(const Region& light) {
  const int width = light.imageWidth();
  const int height = light.imageHeight();
  const Region inner =
      Region::fromRects({{1, 1, std::max(0, width - 2), std::max(0, height - 2)}}, width, height);
  const std::uint64_t lightEdge = light.united(inner).pixelCount() - inner.pixelCount();
  return !light.isWhole() && light.pixelCount() > light.inverted().pixelCount() &&
         lightEdge > inner.inverted().pixelCount() / 2;
}

Region marksOf(ConstImageView mask, MaskHides hides) {
  const PixelFormat format = mask.info.format;
  if (format.layout == Layout::Cmyk)
    throw Error(ErrorCode::BadArgument, "a mask cannot be CMYK. Save it as a gray PNG.");
  const std::size_t colourBytes = format.colours() * format.sampleBytes();
  if (format.hasAlpha()) {
    // On a transparent layer, paint of any colour is what was meant.
    Region painted = whereSet(mask, colourBytes, format.pixelBytes());
    if (!painted.isWhole()) return painted;
  }
  if (hides == MaskHides::Dark) {
    if (format.sample != Sample::U8 && format.sample != Sample::U16)
      throw Error(ErrorCode::BadArgument, "a mask of dark marks must have 8 or 16 bits.");
    return whereSet(mask, 0, colourBytes, 0xff);
  }
  Region light = whereSet(mask, 0, colourBytes);
  if (hides == MaskHides::Unsaid && looksInverted(light)) {
    throw Error(ErrorCode::BadArgument, "the mask is ambiguous: it has black marks on a light ground.",
                Remedy::SayMaskColour);
  }
  return light;
}

}  // namespace

Region regionOfMask(ConstImageView mask, MaskHides hides) {
  Region region = marksOf(mask, hides);
  if (!region.empty()) return region;
  throw Error(ErrorCode::BadArgument,
              std::string("the mask is ") +
                  (hides == MaskHides::Dark ? "all white" : "all black or transparent") +
                  ", so nothing would be hidden.");
}

}  // namespace chaoscrypt::job
