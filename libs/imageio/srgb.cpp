#include "imageio/srgb.hpp"

#include <lcms2.h>

#include <array>
#include <limits>
#include <tuple>

#include "chaoscrypt/cpu.hpp"
#include "chaoscrypt/sample_value.hpp"
#include "imageio/big_endian.hpp"
#include "imageio/jpeg/device_codec.hpp"
#include "imageio/metadata/blocks.hpp"

namespace chaoscrypt::imageio {
namespace {

/// The least and the greatest colour sample outside `hidden`.
std::pair<double, double> visibleRange(ConstImageView image, const Region& hidden) {
  const PixelFormat format = image.info.format;
  const SampleReader read = readerFor(format.sample);
  const std::size_t channels = format.channels();
  const std::size_t colours = format.colours();
  double least = std::numeric_limits<double>::max();
  double most = -least;
  const Region shown =
      hidden.empty() ? Region::whole(image.info.width, image.info.height) : hidden.inverted();
  shown.forEachRun(0, shown.pixelCount(), [&](std::size_t x, std::size_t y, std::size_t length) {
    for (std::size_t i = 0; i < length * channels; ++i) {
      const double value = read(image.at(x, y) + i * format.sampleBytes());
      // Maps mark missing data with the ends of a float's range.
      if (i % channels >= colours || !(std::abs(value) < 1e30)) continue;
      least = std::min(least, value);
      most = std::max(most, value);
    }
  });
  return {least, most};
}

/// 16-bit samples that fill so little of their range are a sensor's counts, such as 12 bits or a thermal
/// camera's, and would show as black or as one gray.
bool areCounts(ConstImageView image, const Attachments& metadata, const Region& hidden) {
  if (image.info.format.layout == Layout::Cmyk || metadata.count(kIcc) + metadata.count(kCicp) > 0)
    return false;
  const auto [least, most] = visibleRange(image, hidden);
  return most > least && (most < 1 << 14 || most - least < 1 << 13);
}

/// Any samples as 16-bit ones.
Image stretched(ConstImageView image, const Region& hidden, int threads) {
  const PixelFormat format = image.info.format;
  const SampleReader read = readerFor(format.sample);
  const std::size_t channels = format.channels();
  const std::size_t colours = format.colours();
  double least = 0;
  double most = 0;
  std::tie(least, most) = visibleRange(image, hidden);
  // A photograph in floats has its white at 1, and highlights above it.
  if (format.isFloat() && least > -1 && most < 64) least = 0, most = 1;
  const double opaque = fullScaleValue(format);

  Image result({image.info.width, image.info.height, {Sample::U16, format.layout}});
  inParallel(image.info.height, threads, [&](std::size_t y) {
    auto* const row = reinterpret_cast<std::uint16_t*>(result.view().row(y));
    for (std::size_t i = 0; i < image.info.width * channels; ++i) {
      const double value = read(image.row(y) + i * format.sampleBytes());
      const double share = i % channels < colours ? (value - least) / (most - least) : value / opaque;
      row[i] = share > 0 ? static_cast<std::uint16_t>(std::lround(std::min(share, 1.0) * 65535)) : 0;
    }
  });
  return result;
}

using Handle = std::unique_ptr<void, void (*)(void*)>;

Handle profile(cmsHPROFILE handle) {
  return {handle, [](void* open) { cmsCloseProfile(open); }};
}

struct Primaries {
  cmsCIExyYTRIPLE colours;
  cmsCIExyY white{0.3127, 0.3290, 1};
};

/// By the codes of ITU-T H.273.
Primaries primariesOf(int code) {
  if (code == 5) return {{{0.64, 0.33, 1}, {0.29, 0.60, 1}, {0.15, 0.06, 1}}};
  if (code == 6 || code == 7) return {{{0.63, 0.34, 1}, {0.31, 0.595, 1}, {0.155, 0.07, 1}}};
  if (code == 9) return {{{0.708, 0.292, 1}, {0.170, 0.797, 1}, {0.131, 0.046, 1}}};
  if (code == 11 || code == 12) return {{{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}}};
  return {{{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}}};
}

/// HDR's paper white is at 203 nits. From half of that on, the light is squeezed into what is left.
double toneMapped(double nits) {
  const double light = nits / 203;
  return light < 0.5 ? light : 1 - 0.25 / light;
}

/// The light, from 0 to 1, of a sample under a transfer code of H.273. Browsers show video's curves as
/// sRGB's.
double lightOf(int code, double value) {
  if (code == 4 || code == 5) return std::pow(value, code == 4 ? 2.2 : 2.8);
  if (code == 8) return value;
  if (code == 16) {  // PQ.
    const double root = std::pow(value, 1 / 78.84375);
    return toneMapped(10000 * std::pow(std::max(root - 0.8359375, 0.0) / (18.8515625 - 18.6875 * root),
                                       1 / 0.1593017578125));
  }
  if (code == 18) {  // HLG, on a screen of 1000 nits.
    const double scene =
        value <= 0.5 ? value * value / 3 : (std::exp((value - 0.55991073) / 0.17883277) + 0.28466892) / 12;
    return toneMapped(1000 * std::pow(scene, 1.2));
  }
  return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

template <class Light>
Handle profileFrom(const Primaries& primaries, Light light, bool gray) {
  std::vector<float> table(4096);
  for (std::size_t i = 0; i < table.size(); ++i)
    table[i] = static_cast<float>(light(static_cast<double>(i) / 4095));
  const std::unique_ptr<cmsToneCurve, void (*)(cmsToneCurve*)> curve(
      cmsBuildTabulatedToneCurveFloat(nullptr, table.size(), table.data()), cmsFreeToneCurve);
  if (!curve) throw std::bad_alloc();
  const std::array curves{curve.get(), curve.get(), curve.get()};
  return profile(gray ? cmsCreateGrayProfile(cmsD50_xyY(), curve.get())
                      : cmsCreateRGBProfile(&primaries.white, &primaries.colours, curves.data()));
}

Handle profileOfCodes(int primaries, int transfer, bool gray) {
  return profileFrom(
      primariesOf(primaries), [transfer](double value) { return lightOf(transfer, value); }, gray);
}

/// Null where the file says nothing, or says sRGB. The order is PNG's.
Handle profileOf(const Attachments& metadata, bool gray) {
  constexpr int kSrgb = 13;
  if (const ByteSpan codes = blockOf(metadata, kCicp); codes.size == 4)
    return profileOfCodes(codes.data[0], codes.data[1], gray);
  if (const ByteSpan icc = blockOf(metadata, kIcc); icc.size > 0)
    return profile(cmsOpenProfileFromMem(icc.data, icc.size));
  const ByteSpan gamma = blockOf(metadata, "png:gAMA");
  const ByteSpan points = blockOf(metadata, "png:cHRM");
  if (metadata.count("png:sRGB") > 0 || gamma.size != 4 || loadBigEndian(gamma.data) == 0)
    return profile(nullptr);
  const auto point = [&](std::size_t i) {
    return cmsCIExyY{loadBigEndian(points.data + 8 * i) / 1e5, loadBigEndian(points.data + 8 * i + 4) / 1e5,
                     1};
  };
  // Writers give 2.2 for sRGB.
  const double exponent = 1e5 / loadBigEndian(gamma.data);
  return profileFrom(
      points.size == 32 ? Primaries{{point(1), point(2), point(3)}, point(0)} : primariesOf(1),
      [exponent](double value) {
        return std::abs(exponent - 2.2) < 0.02 ? lightOf(kSrgb, value) : std::pow(value, exponent);
      },
      gray);
}

cmsUInt32Number lcmsFormat(PixelFormat format) {
  const int space = format.colours() == 1 ? PT_GRAY : format.colours() == 3 ? PT_RGB : PT_CMYK;
  return COLORSPACE_SH(space) | CHANNELS_SH(format.colours()) | BYTES_SH(format.sampleBytes()) |
         EXTRA_SH(format.hasAlpha() ? 1 : 0);
}

/// Null also for a profile that does not suit the pixels, which viewers pass over too.
Handle transformFor(const Attachments& metadata, PixelFormat from, PixelFormat to) {
  const bool gray = from.colours() == 1;
  const Handle source = profileOf(metadata, gray);
  if (!source) return {nullptr, cmsDeleteTransform};
  const Handle target = gray ? profileOfCodes(1, 13, true) : profile(cmsCreate_sRGBProfile());
  return {cmsCreateTransform(
              source.get(), lcmsFormat(from), target.get(), lcmsFormat(to), INTENT_PERCEPTUAL,
              cmsFLAGS_NOCACHE | cmsFLAGS_HIGHRESPRECALC | (from.hasAlpha() ? cmsFLAGS_COPY_ALPHA : 0)),
          cmsDeleteTransform};
}

/// Most profiles are sRGB under another name.
bool changesNothing(const Handle& transform, PixelFormat format) {
  Bytes before;
  for (int i = 0; i < 6 * 6 * 6; ++i) {
    const std::array<int, 4> pixel{i % 6 * 51, i / 6 % 6 * 51, i / 36 * 51, 255};
    before.insert(before.end(), pixel.begin(), pixel.begin() + format.channels());
  }
  Bytes after(before.size());
  cmsDoTransform(transform.get(), before.data(), after.data(), before.size() / format.channels());
  return std::equal(before.begin(), before.end(), after.begin(),
                    [](int a, int b) { return std::abs(a - b) <= 1; });
}

/// For pixels without a profile. Inks are taken for ideal ones.
void narrowRow(const std::uint8_t* from, const ImageInfo& image, std::uint8_t* to) {
  const bool wide = image.format.sample == Sample::U16;
  const auto level = [&](std::size_t i) {
    return wide ? ((from[2 * i] | from[2 * i + 1] << 8) + 128) / 257 : from[i];
  };
  const bool inks = image.format.layout == Layout::Cmyk;
  for (std::size_t i = 0; i < image.width * image.format.channels(); ++i) {
    if (!inks) {
      *to++ = level(i);
    } else if (i % 4 < 3) {
      *to++ = ((255 - level(i)) * (255 - level(i | 3)) + 127) / 255;
    }
  }
}

}  // namespace

Image convertedToSrgb(ConstImageView source, const Attachments& metadata, const Region& hidden, int threads) {
  const Sample sample = source.info.format.sample;
  Image wide;
  if (sample == Sample::U16 ? areCounts(source, metadata, hidden) : sample != Sample::U8) {
    wide = stretched(source, hidden, threads);
    source = wide.view();
  }
  const ImageInfo from = source.info;
  const PixelFormat format{Sample::U8, from.format.layout == Layout::Cmyk ? Layout::Rgb : from.format.layout};
  const Handle transform = transformFor(metadata, from.format, format);
  if (from.format == format && (!transform || changesNothing(transform, format))) return {};

  Image result({from.width, from.height, format});
  inParallel(from.height, threads, [&](std::size_t y) {
    if (!transform) return narrowRow(source.row(y), from, result.view().row(y));
    cmsDoTransform(transform.get(), source.row(y), result.view().row(y), from.width);
  });
  return result;
}

Image srgbTable(const Attachments& metadata) {
  constexpr PixelFormat kRgb{Sample::U8, Layout::Rgb};
  constexpr int kSide = DevicePicture::kTableSide;
  const Handle transform = transformFor(metadata, kRgb, kRgb);
  if (!transform || changesNothing(transform, kRgb)) return {};
  Image table({kSide, kSide, kRgb});
  // All processors, since the threads of the other pictures mostly wait for the same table.
  inParallel(kSide, processorCount(), [&](std::size_t y) {
    std::uint8_t* const row = table.view().row(y);
    for (std::size_t x = 0; x < kSide; ++x) {
      for (std::size_t c = 0; c < 3; ++c)
        row[3 * x + c] = static_cast<std::uint8_t>((y * kSide + x) >> (16 - 8 * c));
    }
    cmsDoTransform(transform.get(), row, row, kSide);
  });
  return table;
}

Image toSrgb(Image source, const Attachments& metadata, const Region& hidden, int threads) {
  Image converted = convertedToSrgb(source.view(), metadata, hidden, threads);
  return converted.empty() ? std::move(source) : std::move(converted);
}

}  // namespace chaoscrypt::imageio
