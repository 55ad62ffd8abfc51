// From a frame's samples to colours, in integers, so that the processor and the GPU agree on every pixel.
#pragma once

#include <cmath>

#include "detect/scene.hpp"

namespace chaoscrypt::detect {

/// The 8-bit samples of one of Y, U and V. Of 16 bits it reads the upper half.
struct YuvSamples {
  CHAOSCRYPT_SHARED const std::uint8_t* row(int y) const { return first + y * stride; }

  const std::uint8_t* first;
  std::size_t stride;
  int step;
};

inline YuvSamples samplesOf(const YuvView& frame, int component) {
  if (frame.vFirst && component > 0) component = 3 - component;
  if (frame.layout == Yuv::I420) return {frame.data[component], frame.stride[component], 1};
  const int bytes = frame.layout == Yuv::P010 ? 2 : 1;
  if (component == 0) return {frame.data[0] + bytes - 1, frame.stride[0], bytes};
  return {frame.data[1] + component * bytes - 1, frame.stride[1], 2 * bytes};
}

/// Terms are sixteenths of a step, and fit 16 bits.
class YuvToBgr {
 public:
  explicit YuvToBgr(const YuvView& frame) : lumaGain_(frame.fullRange ? 128 : 149) {
    constexpr double kRedAndBlue[][2] = {{0.299, 0.114}, {0.2126, 0.0722}, {0.2627, 0.0593}};
    const auto [red, blue] = kRedAndBlue[static_cast<int>(frame.matrix)];
    const double green = 1 - red - blue;
    const double gains[3][2] = {
        {1 - blue, 0}, {-blue * (1 - blue) / green, -red * (1 - red) / green}, {0, 1 - red}};
    for (int i = 0; i < 6; ++i) {
      chromaGains_[i / 2][i % 2] = static_cast<std::int16_t>(
          std::lround(gains[i / 2][i % 2] * 2 * 4096 * (frame.fullRange ? 1 : 255.0 / 224)));
    }
    offset_ = static_cast<std::int16_t>(8 - (frame.fullRange ? 0 : lumaTerm(16)));
  }

  CHAOSCRYPT_SHARED std::int16_t lumaTerm(std::uint8_t y) const {
    return static_cast<std::int16_t>(static_cast<std::uint16_t>(y * lumaGain_) >> 3);
  }
  /// For blue, green or red.
  CHAOSCRYPT_SHARED std::int16_t chromaTerm(int colour, std::uint8_t u, std::uint8_t v) const {
    return static_cast<std::int16_t>(offset_ + product(u, chromaGains_[colour][0]) +
                                     product(v, chromaGains_[colour][1]));
  }
  static CHAOSCRYPT_SHARED std::uint8_t colourOf(std::int16_t luma, std::int16_t chroma) {
    auto value = static_cast<std::int16_t>(static_cast<std::int16_t>(luma + chroma) >> 4);
    value = value < 0 ? std::int16_t{0} : value;
    return static_cast<std::uint8_t>(value > 255 ? std::int16_t{255} : value);
  }

 private:
  static CHAOSCRYPT_SHARED std::int16_t product(std::uint8_t chroma, std::int16_t gain) {
    return static_cast<std::int16_t>(static_cast<std::int16_t>((chroma - 128) * 256) * gain >> 16);
  }

  std::uint16_t lumaGain_;            ///< In 128ths.
  std::int16_t chromaGains_[3][2]{};  ///< In 4096ths.
  std::int16_t offset_ = 0;           ///< Rounds, and takes off the luma of black.
};

}  // namespace chaoscrypt::detect
