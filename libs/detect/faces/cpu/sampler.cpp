#include "detect/faces/cpu/sampler.hpp"

#include <algorithm>
#include <cstring>

namespace chaoscrypt::detect::cpu {
namespace {

/// Three colours, and a lane that means nothing.
using Pixel [[gnu::vector_size(16)]] = float;

Pixel pixelAt(const float* from) {
  Pixel pixel;
  std::memcpy(&pixel, from, sizeof pixel);
  return pixel;
}

Pixel pixelAt(const std::uint8_t* from) {
  using Whole [[gnu::vector_size(16)]] = int;
  // Each lane keeps its own byte of one word, which takes fewer steps than placing three bytes.
  const Whole word = Whole{} + (from[0] | from[1] << 8 | from[2] << 16);
  return __builtin_convertvector(word & Whole{0xff, 0xff00, 0xff0000, 0}, Pixel);
}
/// Takes the lanes of such a pixel back to 0 to 255.
constexpr Pixel kLaneScales{1, 0x1p-8F, 0x1p-16F, 0};

Pixel mix(Pixel a, Pixel b, float share) {
  return a + (b - a) * share;
}

bool isInside(float place, int side) {
  return place >= 0 && place < static_cast<float>(side);
}

}  // namespace

Image halved(ConstImageView level) {
  const auto [width, height, format] = level.info;
  Image result({sideAtLevel(width, 1), sideAtLevel(height, 1), format});
  // The mean at every column is work for vectors. Every second one is then taken.
  const std::size_t count = level.info.rowBytes() - 3;
  std::vector<std::uint8_t> line(count + 3);
  std::uint8_t* const means = line.data();
  const std::size_t last = result.info().width - 1;
  for (int y = 0; y < result.info().height; ++y) {
    const std::uint8_t* const above = level.row(2 * y);
    const std::uint8_t* const below = level.row(std::min(2 * y + 1, height - 1));
    for (std::size_t i = 0; i < count; ++i)
      means[i] = (above[i] + above[i + 3] + below[i] + below[i + 3] + 2) / 4;
    for (std::size_t i = count; i < count + 3; ++i) means[i] = (above[i] + below[i] + 1) / 2;
    std::uint8_t* const to = result.view().row(y);
    for (std::size_t x = 0; x < last; ++x) std::memcpy(to + 3 * x, means + 6 * x, 4);
    std::memcpy(to + 3 * last, means + 6 * last, 3);
  }
  return result;
}

Sampler::Sampler(const Kernels& kernels, ConstImageView level, const View& view, int left, int width)
    : kernels_(kernels),
      level_(level),
      view_(view),
      left_(left),
      width_(width),
      shown_(std::min(width, view.width - left)) {
  const auto& [origin, alongX, alongY] = view.toLevel;
  isUpright_ = alongX.y == 0 && alongY.x == 0;
  const float start = origin.x + static_cast<float>(left);
  isCopy_ = isUpright_ && alongX.x == 1 && alongY.y == 1 && origin.x == std::floor(origin.x) &&
            origin.y == std::floor(origin.y) && start >= 0 &&
            static_cast<int>(start) + shown_ <= level.info.width;
  if (isCopy_) firstColumn_ = static_cast<int>(start);
  if (isCopy_ || !isUpright_) return;

  firstColumn_ = level.info.width - 1;
  int lastColumn = 0;
  for (int x = 0; x < shown_; ++x) {
    const float column = columnAt(view.toLevel(static_cast<float>(left + x) + 0.5F, 0).x);
    taps_.push_back(column < 0 ? Tap{-1, -1, 0} : tapAt(column, level.info.width));
    if (column >= 0) firstColumn_ = std::min(firstColumn_, taps_.back().first);
    lastColumn = std::max(lastColumn, taps_.back().second);
  }
  below_.resize(3 * static_cast<std::size_t>(std::max(lastColumn - firstColumn_ + 1, 0)));
  line_.resize(below_.size() + 4);
  for (Tap& tap : taps_) {
    for (int* column : {&tap.first, &tap.second})
      *column = *column < 0 ? static_cast<int>(below_.size()) : 3 * (*column - firstColumn_);
  }
}

Sampler::Tap Sampler::tapAt(float place, int side) {
  const float centred = std::max(place - 0.5F, 0.F);
  const int first = static_cast<int>(centred);
  return {first, std::min(first + 1, side - 1), centred - static_cast<float>(first)};
}

float Sampler::columnAt(float x) const {
  const auto width = static_cast<float>(level_.info.width);
  if (view_.wraps && x >= width) x -= width;
  return isInside(x, level_.info.width) ? x : -1;
}

void Sampler::fill(int y, float* to) {
  const float centre = static_cast<float>(y) + 0.5F;
  const bool isBlack =
      y >= view_.height || (isUpright_ && !isInside(view_.toLevel(0, centre).y, level_.info.height));
  const std::size_t count = isBlack ? 0 : 3 * static_cast<std::size_t>(shown_);
  if (!isBlack) isUpright_ ? fillUpright(view_.toLevel(0, centre).y, to) : fillTurned(centre, to);
  if (view_.gamma == 0.5F) {
    for (std::size_t i = 0; i < count; ++i) to[i] = std::sqrt(255 * to[i]);
  } else if (view_.gamma != 1) {
    for (std::size_t i = 0; i < count; ++i) to[i] = 255 * std::pow(to[i] / 255, view_.gamma);
  }
  std::fill(to + count, to + 3 * static_cast<std::size_t>(width_), 0.F);
}

void Sampler::fillUpright(float y, float* to) {
  const auto start = [&](int row) { return level_.row(row) + 3 * static_cast<std::size_t>(firstColumn_); };
  if (isCopy_) return kernels_.widen(start(static_cast<int>(y)), 3 * static_cast<std::size_t>(shown_), to);
  const Tap rows = tapAt(y, level_.info.height);
  kernels_.widen(start(rows.first), below_.size(), line_.data());
  kernels_.widen(start(rows.second), below_.size(), below_.data());
  for (std::size_t i = 0; i < below_.size(); ++i) line_[i] += (below_[i] - line_[i]) * rows.share;
  const float* const line = line_.data();
  for (const Tap& tap : taps_) {
    const Pixel pixel = mix(pixelAt(line + tap.first), pixelAt(line + tap.second), tap.share);
    std::memcpy(to, &pixel, sizeof pixel);
    to += 3;
  }
}

void Sampler::fillTurned(float y, float* __restrict to) const {
  for (int x = 0; x < shown_; ++x, to += 3) {
    const Point place = view_.toLevel(static_cast<float>(left_ + x) + 0.5F, y);
    const float column = columnAt(place.x);
    Pixel pixel{};
    if (column >= 0 && isInside(place.y, level_.info.height)) {
      const Tap columns = tapAt(column, level_.info.width);
      const Tap rows = tapAt(place.y, level_.info.height);
      const auto along = [&](int row) {
        const std::uint8_t* const line = level_.row(row);
        return mix(pixelAt(line + 3 * columns.first), pixelAt(line + 3 * columns.second), columns.share);
      };
      pixel = mix(along(rows.first), along(rows.second), rows.share) * kLaneScales;
    }
    std::memcpy(to, &pixel, sizeof pixel);
  }
}

}  // namespace chaoscrypt::detect::cpu
