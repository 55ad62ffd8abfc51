// Pixels of any format that the form takes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "chaoscrypt/image.hpp"
#include "image/sample_word.hpp"

namespace chaoscrypt::robust {

/// A pixel of any format that robustSupports, at 16 bits a sample.
struct Pixel {
  static constexpr std::uint32_t kFull = 0xffff;
  static constexpr std::uint32_t kPerStep = 257;  ///< From one 8-bit value to the next.

  std::uint32_t red = 0;
  std::uint32_t green = 0;
  std::uint32_t blue = 0;
  std::uint32_t alpha = kFull;

  static Pixel gray(std::uint32_t value8) {
    return {value8 * kPerStep, value8 * kPerStep, value8 * kPerStep};
  }
  /// With JPEG's weights.
  std::uint32_t luma() const { return (299 * red + 587 * green + 114 * blue + 500) / 1000; }
};

/// Loads and stores pixels of one format. A gray format stores luma, and one without alpha drops it.
class PixelAccess {
 public:
  explicit PixelAccess(PixelFormat format)
      : sampleBytes_(format.sampleBytes()),
        colours_(format.colours()),
        red_(format.isBgr() ? 2 : 0),
        hasAlpha_(format.hasAlpha()) {}

  std::size_t pixelBytes() const { return (colours_ + (hasAlpha_ ? 1 : 0)) * sampleBytes_; }

  Pixel load(const std::uint8_t* at) const {
    const std::uint32_t alpha = hasAlpha_ ? get(at, colours_) : Pixel::kFull;
    if (colours_ == 1) return {get(at, 0), get(at, 0), get(at, 0), alpha};
    return {get(at, red_), get(at, 1), get(at, 2 - red_), alpha};
  }

  void store(std::uint8_t* at, const Pixel& pixel) const {
    if (hasAlpha_) put(at, colours_, pixel.alpha);
    if (colours_ == 1) {
      put(at, 0, pixel.luma());
    } else {
      put(at, red_, pixel.red);
      put(at, 1, pixel.green);
      put(at, 2 - red_, pixel.blue);
    }
  }

 private:
  std::uint32_t get(const std::uint8_t* at, std::size_t channel) const {
    return sampleBytes_ == 1 ? at[channel] * Pixel::kPerStep : loadWord<std::uint16_t>(at + 2 * channel);
  }
  void put(std::uint8_t* at, std::size_t channel, std::uint32_t value) const {
    if (sampleBytes_ == 1) {
      at[channel] = static_cast<std::uint8_t>((value + Pixel::kPerStep / 2) / Pixel::kPerStep);
    } else {
      storeWord(at + 2 * channel, static_cast<std::uint16_t>(value));
    }
  }

  std::size_t sampleBytes_;
  std::size_t colours_;
  std::size_t red_;
  bool hasAlpha_;
};

}  // namespace chaoscrypt::robust
