#include "detect/eight_bit.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "chaoscrypt/sample_value.hpp"

namespace chaoscrypt::detect {
namespace {

struct Range {
  double black;
  double white;

  /// NaN is black.
  std::uint8_t byteFor(double value) const {
    const double level = (value - black) / (white - black) * 255 + 0.5;
    return level > 0 ? static_cast<std::uint8_t>(std::min(level, 255.0)) : 0;
  }
};

/// From a grid of pixels, without the thousandth at each end: the sun, or a value that stands for "no data".
Range usedRange(ConstImageView picture) {
  const auto& [width, height, format] = picture.info;
  const SampleReader read = readerFor(format.sample);
  std::vector<double> values;
  for (int y = 0; y < height; y += height / 256 + 1) {
    for (int x = 0; x < width; x += width / 256 + 1) {
      for (std::size_t c = 0; c < format.colours(); ++c) {
        const double value = read(picture.at(x, y) + c * format.sampleBytes());
        if (std::isfinite(value)) values.push_back(value);
      }
    }
  }
  std::sort(values.begin(), values.end());
  for (const std::size_t cut : {values.size() / 1000, std::size_t{0}}) {
    if (!values.empty() && values[cut] < values.rbegin()[cut]) return {values[cut], values.rbegin()[cut]};
  }
  return {0, fullScaleValue(format)};
}

Image withEightBits(ConstImageView picture) {
  const auto& [width, height, format] = picture.info;
  const SampleReader read = readerFor(format.sample);
  const std::size_t sampleBytes = format.sampleBytes();
  std::vector<Range> ranges(format.colours(), usedRange(picture));
  if (format.hasAlpha()) ranges.push_back({0, fullScaleValue(format)});
  Image result({width, height, {Sample::U8, format.layout}});
  std::uint8_t* to = result.view().data;
  for (int y = 0; y < height; ++y) {
    const std::uint8_t* from = picture.row(y);
    for (int x = 0; x < width; ++x) {
      for (const Range& range : ranges) {
        *to++ = range.byteFor(read(from));
        from += sampleBytes;
      }
    }
  }
  return result;
}

}  // namespace

Image eightBitBgr(ConstImageView picture, Transparency transparency) {
  validate(picture);
  const auto& [width, height, format] = picture.info;
  if (format.sample != Sample::U8) return eightBitBgr(withEightBits(picture).view(), transparency);
  const std::size_t channels = format.channels();
  const std::size_t green = format.colours() > 1 ? 1 : 0;
  const std::size_t blue = format.isBgr() ? 0 : 2 * green;
  const std::size_t order[] = {blue, green, 2 * green - blue};
  const bool inks = format.layout == Layout::Cmyk;
  const bool blended = format.hasAlpha() && transparency == Transparency::OnGray;
  Image result({width, height, {Sample::U8, Layout::Bgr}});
  std::uint8_t* to = result.view().data;
  for (int y = 0; y < height; ++y) {
    const std::uint8_t* pixel = picture.row(y);
    for (int x = 0; x < width; ++x, pixel += channels) {
      const int last = pixel[channels - 1];
      for (const std::size_t c : order) {
        *to++ = inks      ? (255 - pixel[c]) * (255 - last) / 255
                : blended ? (pixel[c] * last + 128 * (255 - last)) / 255
                          : pixel[c];
      }
    }
  }
  return result;
}

}  // namespace chaoscrypt::detect
