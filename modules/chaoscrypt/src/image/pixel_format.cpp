#include <array>

#include "chaoscrypt/image.hpp"

namespace chaoscrypt {
namespace {

struct SampleFacts {
  const char* name;
  std::size_t bytes;
  std::uint64_t fullScale;
};
constexpr std::array<SampleFacts, 12> kSamples{{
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
constexpr std::array<LayoutFacts, 7> kLayouts{
    {{"gray", 1}, {"gray+alpha", 1}, {"rgb", 3}, {"rgba", 3}, {"bgr", 3}, {"bgra", 3}, {"cmyk", 4}}};

const SampleFacts& facts(Sample sample) {
  return kSamples.at(static_cast<std::size_t>(sample) - 1);
}
const LayoutFacts& facts(Layout layout) {
  return kLayouts.at(static_cast<std::size_t>(layout) - 1);
}

}  // namespace

bool PixelFormat::valid() const {
  return sample >= Sample::U8 && sample <= Sample::F64 && layout >= Layout::Gray && layout <= Layout::Cmyk;
}

std::size_t PixelFormat::sampleBytes() const {
  return facts(sample).bytes;
}

std::size_t PixelFormat::colours() const {
  return facts(layout).colours;
}

std::uint64_t PixelFormat::fullScale() const {
  return facts(sample).fullScale;
}

PixelFormat PixelFormat::withBlueFirst(bool blueFirst) const {
  if (colours() != 3) return *this;
  if (hasAlpha()) return {sample, blueFirst ? Layout::Bgra : Layout::Rgba};
  return {sample, blueFirst ? Layout::Bgr : Layout::Rgb};
}

std::string PixelFormat::name() const {
  return std::string(facts(layout).name) + " " + facts(sample).name;
}

}  // namespace chaoscrypt
