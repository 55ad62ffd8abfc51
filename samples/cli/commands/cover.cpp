#include "commands/cover.hpp"

#include <algorithm>

#include "chaoscrypt/region_text.hpp"
#include "formats/image_reader.hpp"

namespace chaoscrypt::cli {
namespace {

/// Pixels that are neither black nor fully transparent. Where only black is painted on a transparent layer,
/// the paint is what was meant.
Region regionOfMask(ConstImageView mask) {
  const PixelFormat format = mask.info.format;
  if (format.pixelBytes() == 1) return Region::fromMask(mask);
  const std::size_t colourBytes = format.colours() * format.sampleBytes();
  const std::size_t pixelBytes = format.pixelBytes();
  const auto isSet = [](const std::uint8_t* first, const std::uint8_t* end) {
    return std::any_of(first, end, [](std::uint8_t byte) { return byte != 0; });
  };
  const auto select = [&](bool blackCounts) {
    Image gray({mask.info.width, mask.info.height, {}});
    for (int y = 0; y < mask.info.height; ++y) {
      const std::uint8_t* pixel = mask.row(y);
      for (int x = 0; x < mask.info.width; ++x, pixel += pixelBytes) {
        const bool visible = !format.hasAlpha() || isSet(pixel + colourBytes, pixel + pixelBytes);
        gray.view().row(y)[x] = visible && (blackCounts || isSet(pixel, pixel + colourBytes)) ? 1 : 0;
      }
    }
    return Region::fromMask(gray.view());
  };
  Region light = select(false);
  if (!light.empty()) return light;
  const Region painted = select(true);
  return painted.isWhole() ? light : painted;
}

Region readMask(const Arguments& arguments) {
  const InputFile file(arguments.text("mask"));
  const Picture mask = readPicture(file, readOptionsFrom(arguments));
  if (mask.image.info().format.layout == Layout::Cmyk)
    throw Failure(Status::Usage, file.name() + ": a mask cannot be CMYK. Save it as a gray PNG.");
  return about(file.name(), [&] {
    const Region region = regionOfMask(mask.image.view());
    if (region.empty())
      throw Error(ErrorCode::BadArgument,
                  "the mask is all black, so nothing would be hidden. White marks what to hide.");
    return arguments.has("exact-mask") ? region : region.snapped();
  });
}

}  // namespace

Options Cover::options() {
  return {
      {"region", "X,Y,W,H", "Hide only this rectangle of the picture as it is displayed. Also WxH+X+Y.", 'r',
       true},
      {"mask", "FILE",
       "Hide what is not black in this image of the same size, grown to a 16-pixel grid so that its outline "
       "spells nothing."},
      {"exact-mask", nullptr, "Do not grow the mask. Anyone can see its outline."}};
}

Cover::Cover(const Arguments& arguments) {
  arguments.depend("exact-mask", "mask");
  for (const std::string& text : arguments.texts("region"))
    rects_.push_back(about("--region " + text, [&] { return parseRect(text); }));
  if (arguments.has("mask")) mask_ = readMask(arguments);
}

Region Cover::regionFor(const ImageInfo& picture) const {
  const int width = picture.width;
  const int height = picture.height;
  if (rects_.empty() && !mask_) return Region::whole(width, height);
  // One mistyped rectangle among good ones would leave its face in the clear.
  for (const Rect& rect : rects_) {
    if (!Region::fromRects({rect}, width, height).empty()) continue;
    throw Error(ErrorCode::BadArgument, "the region " + rectText(rect) +
                                            " lies outside the picture, which is " +
                                            sidesText(width, height) + " as displayed.");
  }
  if (mask_ && (mask_->imageWidth() != width || mask_->imageHeight() != height)) {
    throw Error(ErrorCode::BadArgument,
                "the mask is " + sidesText(mask_->imageWidth(), mask_->imageHeight()) +
                    ", and the picture is " + sidesText(width, height) + " as displayed.");
  }
  const Region region = Region::fromRects(rects_, width, height);
  return mask_ ? region.united(*mask_) : region;
}

}  // namespace chaoscrypt::cli
