#include "core/pixels.hpp"

#include <cstring>

#include "core/picture.hpp"

namespace chaoscrypt::plugin {
namespace {

/// Reads a pixel of a format that has alpha.
class Alpha {
 public:
  explicit Alpha(PixelFormat format)
      : size_(format.sampleBytes()), colourBytes_(format.colours() * size_), opaque_(format.fullScale()) {}

  std::size_t colourBytes() const { return colourBytes_; }
  bool isClear(const std::uint8_t* pixel) const { return isZero(pixel + colourBytes_, size_); }
  bool isOpaque(const std::uint8_t* pixel) const {
    return std::memcmp(pixel + colourBytes_, &opaque_, size_) == 0;
  }
  bool hidesColour(const std::uint8_t* pixel) const { return isClear(pixel) && !isZero(pixel, colourBytes_); }
  void makeOpaque(std::uint8_t* pixel) const { std::memcpy(pixel + colourBytes_, &opaque_, size_); }

 private:
  std::size_t size_;
  std::size_t colourBytes_;
  std::uint64_t opaque_;
};

Layout layoutOf(std::size_t colours, bool withAlpha) {
  if (colours == 1) return withAlpha ? Layout::GrayAlpha : Layout::Gray;
  return withAlpha ? Layout::Rgba : Layout::Rgb;
}

/// Whether `holds(pixel, x, y)` everywhere in `part`.
template <class Predicate>
bool everyPixel(ConstImageView image, const Rect& part, Predicate holds) {
  const std::size_t step = image.info.format.pixelBytes();
  for (int y = part.y; y < part.y + part.height; ++y) {
    const std::uint8_t* pixel = image.at(part.x, y);
    for (int x = part.x; x < part.x + part.width; ++x, pixel += step) {
      if (!holds(pixel, x, y)) return false;
    }
  }
  return true;
}

Rect allOf(ConstImageView image) {
  return {0, 0, image.info.width, image.info.height};
}

}  // namespace

Image reframed(ConstImageView image, const Rect& window, bool withAlpha) {
  const PixelFormat from = image.info.format;
  const PixelFormat to{from.sample, layoutOf(from.colours(), withAlpha)};
  Image result({window.width, window.height, to});
  const ImageView view = result.view();
  const Rect shared = intersection(window, allOf(image));
  if (!(shared == window)) std::memset(view.data, 0, view.stride * window.height);

  const Alpha alpha(to);
  const std::size_t inStep = from.pixelBytes();
  const std::size_t outStep = to.pixelBytes();
  for (int y = shared.y; y < shared.y + shared.height; ++y) {
    const std::uint8_t* in = image.at(shared.x, y);
    std::uint8_t* out = view.at(shared.x - window.x, y - window.y);
    if (inStep == outStep) {
      std::memcpy(out, in, shared.width * outStep);
      continue;
    }
    for (int x = 0; x < shared.width; ++x, in += inStep, out += outStep) {
      std::memcpy(out, in, alpha.colourBytes());
      if (withAlpha) alpha.makeOpaque(out);
    }
  }
  return result;
}

bool isOpaque(ConstImageView image, const Rect& part) {
  const Alpha alpha(image.info.format);
  return !image.info.format.hasAlpha() ||
         everyPixel(image, part,
                    [&](const std::uint8_t* pixel, int /*x*/, int /*y*/) { return alpha.isOpaque(pixel); });
}

bool isClearOutside(ConstImageView image, const Rect& part) {
  if (part == allOf(image)) return true;
  const Alpha alpha(image.info.format);
  return image.info.format.hasAlpha() &&
         everyPixel(image, allOf(image), [&](const std::uint8_t* pixel, int x, int y) {
           const bool inside =
               x >= part.x && x < part.x + part.width && y >= part.y && y < part.y + part.height;
           return inside || alpha.isClear(pixel);
         });
}

Region hiddenColours(ConstImageView image, const Region& except) {
  const ImageInfo& info = image.info;
  Region::Builder builder(info.width, info.height);
  if (!info.format.hasAlpha() || except.isWhole()) return builder.finish();

  Image mask({info.width, info.height, {}});
  except.toMask(mask.view());
  const Alpha alpha(info.format);
  const std::size_t step = info.format.pixelBytes();
  for (int y = 0; y < info.height; ++y) {
    const std::uint8_t* excepted = mask.view().row(y);
    const std::uint8_t* row = image.row(y);
    addRow(builder, y, 0, info.width,
           [&](int x) { return alpha.hidesColour(row + x * step) && excepted[x] == 0; });
  }
  return builder.finish();
}

void eraseHiddenColours(ImageView image) {
  const Alpha alpha(image.info.format);
  const std::size_t step = image.info.format.pixelBytes();
  for (int y = 0; y < image.info.height; ++y) {
    std::uint8_t* pixel = image.row(y);
    for (int x = 0; x < image.info.width; ++x, pixel += step) {
      if (alpha.isClear(pixel)) std::memset(pixel, 0, step);
    }
  }
}

}  // namespace chaoscrypt::plugin
