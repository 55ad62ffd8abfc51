#include "detect/eight_bit.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

namespace chaoscrypt::detect {
namespace {

using SampleReader = double (*)(const std::uint8_t*);

template <class Number>
double numberAt(const std::uint8_t* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof number);
  return static_cast<double>(number);
}

template <int kMantissaBits>
double shortFloatAt(const std::uint8_t* bytes) {
  constexpr int kOne = 1 << kMantissaBits;
  constexpr int kBias = (1 << (14 - kMantissaBits)) - 1;
  const int magnitude = (bytes[1] & 0x7f) << 8 | bytes[0];
  const int exponent = magnitude / kOne;
  const double value =
      std::ldexp(magnitude % kOne + (exponent > 0 ? kOne : 0), std::max(exponent, 1) - kBias - kMantissaBits);
  return bytes[1] >= 0x80 ? -value : value;
}

SampleReader readerFor(Sample sample) {
  // In the order of Sample.
  constexpr SampleReader kReaders[] = {
      numberAt<std::uint8_t>,  numberAt<std::int8_t>,  numberAt<std::uint16_t>, numberAt<std::int16_t>,
      numberAt<std::uint32_t>, numberAt<std::int32_t>, numberAt<std::uint64_t>, numberAt<std::int64_t>,
      shortFloatAt<10>,        shortFloatAt<7>,        numberAt<float>,         numberAt<double>};
  return kReaders[static_cast<std::size_t>(sample) - 1];
}

struct Range {
  double black;
  double white;

  /// NaN is black.
  std::uint8_t byteFor(double value) const {
    const double level = (value - black) / (white - black) * 255 + 0.5;
    return level > 0 ? static_cast<std::uint8_t>(std::min(level, 255.0)) : 0;
  }
};

Range fullRange(PixelFormat format) {
  const std::uint64_t bits = format.fullScale();
  return {0, readerFor(format.sample)(reinterpret_cast<const std::uint8_t*>(&bits))};
}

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
  return fullRange(format);
}

Image withEightBits(ConstImageView picture) {
  const auto& [width, height, format] = picture.info;
  const SampleReader read = readerFor(format.sample);
  const std::size_t sampleBytes = format.sampleBytes();
  std::vector<Range> ranges(format.colours(), usedRange(picture));
  if (format.hasAlpha()) ranges.push_back(fullRange(format));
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
