// What a pixel is made of. It is all inline, since a batch asks some dozen times for each image.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

namespace chaoscrypt {

/// The values are the format's sample codes.
enum class Sample : std::uint8_t { U8 = 1, S8, U16, S16, U32, S32, U64, S64, F16, BF16, F32, F64 };

/// The channels of a pixel, in memory order. The values are the format's layout codes.
enum class Layout : std::uint8_t { Gray = 1, GrayAlpha, Rgb, Rgba, Bgr, Bgra, Cmyk };

struct PixelFormat {
  Sample sample = Sample::U8;
  Layout layout = Layout::Gray;

  bool valid() const {
    return sample >= Sample::U8 && sample <= Sample::F64 && layout >= Layout::Gray && layout <= Layout::Cmyk;
  }
  bool isFloat() const { return sample >= Sample::F16; }
  bool isBgr() const { return layout == Layout::Bgr || layout == Layout::Bgra; }
  bool hasAlpha() const {
    return layout == Layout::GrayAlpha || layout == Layout::Rgba || layout == Layout::Bgra;
  }
  std::size_t sampleBytes() const { return facts(sample).bytes; }
  std::size_t colours() const { return facts(layout).colours; }
  std::size_t channels() const { return colours() + (hasAlpha() ? 1 : 0); }
  std::size_t pixelBytes() const { return channels() * sampleBytes(); }
  /// The bits of a full-scale sample: the largest integer, or 1.0. As alpha, it is opaque.
  std::uint64_t fullScale() const { return facts(sample).fullScale; }
  /// The same format with blue first or red first. Gray and CMYK stay as they are.
  PixelFormat withBlueFirst(bool blueFirst) const {
    if (colours() != 3) return *this;
    if (hasAlpha()) return {sample, blueFirst ? Layout::Bgra : Layout::Rgba};
    return {sample, blueFirst ? Layout::Bgr : Layout::Rgb};
  }
  /// For example "rgba u16".
  std::string name() const { return std::string(facts(layout).name) + " " + facts(sample).name; }

  bool operator==(const PixelFormat& other) const { return sample == other.sample && layout == other.layout; }
  bool operator!=(const PixelFormat& other) const { return !(*this == other); }

 private:
  struct SampleFacts {
    const char* name;
    std::size_t bytes;
    std::uint64_t fullScale;
  };
  static constexpr std::array<SampleFacts, 12> kSamples{{
      {"u8", 1, 0xff},
      {"s8", 1, 0x7f},
      {"u16", 2, 0xffff},
      {"s16", 2, 0x7fff},
      {"u32", 4, 0xffffffff},
      {"s32", 4, 0x7fffffff},
      {"u64", 8, 0xffffffffffffffff},
      {"s64", 8, 0x7fffffffffffffff},
      {"f16", 2, 0x3c00},
      {"bf16", 2, 0x3f80},
      {"f32", 4, 0x3f800000},
      {"f64", 8, 0x3ff0000000000000},
  }};

  struct LayoutFacts {
    const char* name;
    std::size_t colours;
  };
  static constexpr std::array<LayoutFacts, 7> kLayouts{
      {{"gray", 1}, {"gray+alpha", 1}, {"rgb", 3}, {"rgba", 3}, {"bgr", 3}, {"bgra", 3}, {"cmyk", 4}}};

  static const SampleFacts& facts(Sample sample) { return kSamples.at(static_cast<std::size_t>(sample) - 1); }
  static const LayoutFacts& facts(Layout layout) { return kLayouts.at(static_cast<std::size_t>(layout) - 1); }
};

}  // namespace chaoscrypt
