// From a JPEG's coefficients to upright RGB. It calls no CUDA, so tests run it on the host.
#pragma once

#include <cmath>
#include <cstring>

#include "jpeg/scan.hpp"

namespace chaoscrypt::cuda::jpeg {

/// Y, Cb and Cr as they are stored, in whole units, one plane behind the other.
struct Planes {
  Planes(const imageio::PlainJpeg& jpeg, std::uint8_t* memory)
      : width(jpeg.width),
        height(jpeg.height),
        across(jpeg.across),
        down(jpeg.down),
        unitsAcross((width - 1) / (8 * across) + 1),
        colourBytes(std::size_t{jpeg.units} * kBlockSize),
        data(memory) {}

  CHAOSCRYPT_SHARED std::uint8_t* at(int component, int x, int y) const {
    const std::size_t start = component == 0 ? 0 : (across * down + component - 1) * colourBytes;
    return data + start + std::size_t{8} * unitsAcross * (component == 0 ? across : 1) * y + x;
  }

  int width;
  int height;
  int across;
  int down;
  int unitsAcross;
  std::size_t colourBytes;
  std::uint8_t* data;  ///< A byte for each coefficient, aligned to 8.
};

CHAOSCRYPT_SHARED std::uint8_t levelOf(float value) {
  return static_cast<std::uint8_t>(fminf(fmaxf(value + 0.5F, 0), 255));
}

/// The inverse DCT of eight values that lie `kStep` apart.
template <int kStep>
CHAOSCRYPT_SHARED void invert(float* values) {
  // cos(i pi / 16) / 2.
  constexpr float kCosines[]{0.5F,         0.490392640F, 0.461939766F,
                             0.415734806F, 0.353553391F, 0.277785117F,
                             0.191341716F, 0.097545161F, 0};
  float sums[8];
  CHAOSCRYPT_UNROLL
  for (int x = 0; x < 8; ++x) {
    sums[x] = values[0] * kCosines[4];
    CHAOSCRYPT_UNROLL
    for (int u = 1; u < 8; ++u) {
      const int turn = (2 * x + 1) * u % 32;
      const int angle = turn > 16 ? 32 - turn : turn;
      sums[x] += values[u * kStep] * (angle > 8 ? -kCosines[16 - angle] : kCosines[angle]);
    }
  }
  CHAOSCRYPT_UNROLL
  for (int x = 0; x < 8; ++x) values[x * kStep] = sums[x];
}

/// `coefficients` are aligned to 16 bytes.
CHAOSCRYPT_SHARED void drawBlock(const Tables& tables, const std::int16_t* coefficients, std::uint32_t block,
                                 const Planes& planes) {
  const auto light = static_cast<int>(tables.lightBlocks);
  const auto unit = static_cast<int>(block / (light + 2));
  const auto inUnit = static_cast<int>(block % (light + 2));
  const int component = inUnit < light ? 0 : inUnit - light + 1;
  int column = unit % planes.unitsAcross;
  int row = unit / planes.unitsAcross;
  if (component == 0) {
    column = column * planes.across + inUnit % planes.across;
    row = row * planes.down + inUnit / planes.across;
  }

  struct alignas(16) Block {
    std::int16_t values[kBlockSize];
  };
  const Block stored = reinterpret_cast<const Block*>(coefficients)[block];
  float values[kBlockSize];
  CHAOSCRYPT_UNROLL
  for (int y = 0; y < 8; ++y) {
    CHAOSCRYPT_UNROLL
    for (int i = 8 * y; i < 8 * y + 8; ++i)
      values[i] = static_cast<float>(stored.values[i] * tables.steps[component][i]);
    invert<1>(values + 8 * y);
  }
  CHAOSCRYPT_UNROLL
  for (int x = 0; x < 8; ++x) invert<8>(values + x);
  CHAOSCRYPT_UNROLL
  for (int y = 0; y < 8; ++y) {
    std::uint64_t samples = 0;
    CHAOSCRYPT_UNROLL
    for (int x = 0; x < 8; ++x) samples |= std::uint64_t{levelOf(values[8 * y + x] + 128)} << 8 * x;
    *reinterpret_cast<std::uint64_t*>(planes.at(component, 8 * column, 8 * row + y)) = samples;
  }
}

/// The two samples of colour that lie nearest to a pixel, along one axis.
struct Neighbours {
  CHAOSCRYPT_SHARED Neighbours(int pixel, int shared, int side)
      : near(shared == 1 ? pixel : pixel / 2), far(near) {
    const int other = near + (pixel % 2 == 0 ? -1 : 1);
    if (shared == 2 && other >= 0 && 2 * other < side) far = other;
  }

  int near;
  int far;
};

/// Interpolated as libjpeg does it, so that a sample reaches one pixel beyond its own.
CHAOSCRYPT_SHARED float colourAt(const Planes& planes, int component, Neighbours x, Neighbours y) {
  const std::uint8_t* const near = planes.at(component, 0, y.near);
  const std::uint8_t* const far = planes.at(component, 0, y.far);
  const int sum = 9 * near[x.near] + 3 * (near[x.far] + far[x.near]) + far[x.far];
  // Halves go up and down by turns.
  const int level = (sum + (x.far > x.near ? 7 : 8)) / 16;
  return static_cast<float>(level - 128);
}

/// One pixel of the turned picture.
CHAOSCRYPT_SHARED void drawPixel(const Planes& planes, Turn turn, int column, int row, std::uint8_t* pixel) {
  int x = turn.transposed ? row : column;
  int y = turn.transposed ? column : row;
  if (turn.fromRight) x = planes.width - 1 - x;
  if (turn.fromBottom) y = planes.height - 1 - y;
  const Neighbours across(x, planes.across, planes.width);
  const Neighbours down(y, planes.down, planes.height);
  const float light = *planes.at(0, x, y);
  const float blue = colourAt(planes, 1, across, down);
  const float red = colourAt(planes, 2, across, down);
  pixel[0] = levelOf(light + 1.402F * red);
  pixel[1] = levelOf(light - 0.344136F * blue - 0.714136F * red);
  pixel[2] = levelOf(light + 1.772F * blue);
}

}  // namespace chaoscrypt::cuda::jpeg
