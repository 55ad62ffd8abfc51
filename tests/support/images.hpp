#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <optional>
#include <random>
#include <string>

#include "chaoscrypt/error.hpp"
#include "chaoscrypt/image.hpp"

namespace chaoscrypt::test {

inline constexpr PixelFormat kGray8{Sample::U8, Layout::Gray};
inline constexpr PixelFormat kRgb8{Sample::U8, Layout::Rgb};
inline constexpr PixelFormat kRgba8{Sample::U8, Layout::Rgba};

inline void fillNoise(ImageView image, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const std::size_t rowBytes = image.info.rowBytes();
  for (int y = 0; y < image.info.height; ++y) {
    for (std::size_t x = 0; x < rowBytes; x += 8) {
      const std::uint64_t bytes = random();
      std::memcpy(image.row(y) + x, &bytes, std::min<std::size_t>(8, rowBytes - x));
    }
  }
}

/// Random bits, so floats include NaNs and denormals.
inline Image noise(const ImageInfo& info, std::uint64_t seed = 1) {
  Image image(info);
  fillNoise(image.view(), seed);
  return image;
}

inline void makeOpaque(ImageView image) {
  const PixelFormat format = image.info.format;
  const std::uint64_t full = format.fullScale();
  for (int y = 0; format.hasAlpha() && y < image.info.height; ++y) {
    for (int x = 0; x < image.info.width; ++x)
      std::memcpy(image.at(x + 1, y) - format.sampleBytes(), &full, format.sampleBytes());
  }
}

inline testing::AssertionResult samePixels(ConstImageView a, ConstImageView b) {
  if (a.info != b.info) return testing::AssertionFailure() << a.info.name() << " is not " << b.info.name();
  for (int y = 0; y < a.info.height; ++y) {
    if (std::memcmp(a.row(y), b.row(y), a.info.rowBytes()) != 0)
      return testing::AssertionFailure() << "row " << y << " of " << a.info.name() << " differs";
  }
  return testing::AssertionSuccess();
}

/// Whether `call` throws this error, with `words` in its message.
template <class Call>
testing::AssertionResult refuses(ErrorCode code, Call&& call, const std::string& words = "") {
  try {
    call();
  } catch (const Error& error) {
    if (error.code() == code && std::string(error.what()).find(words) != std::string::npos)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "error " << static_cast<int>(error.code()) << ": " << error.what();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace chaoscrypt::test
