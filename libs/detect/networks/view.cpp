#include "detect/networks/view.hpp"

#include <algorithm>
#include <cmath>

#include "detect/box.hpp"

namespace chaoscrypt::detect::networks {
namespace {

/// The gray with which YOLO models are trained.
constexpr float kPadding = 114;

/// Where tiles start along one side, and how long they are. Neighbours share at least a fifth.
std::vector<std::pair<int, int>> spansOf(int length, int side) {
  if (length <= side * 1.1) return {{0, length}};
  const int steps = static_cast<int>(std::ceil((length - side) / (side * 0.8)));
  std::vector<std::pair<int, int>> spans;
  for (int i = 0; i <= steps; ++i) spans.emplace_back(std::int64_t{length - side} * i / steps, side);
  return spans;
}

struct Taps {
  int first;
  std::vector<float> weights;
};

/// Each new pixel is the mean of a window that is at least one old pixel wide. That averages areas when a
/// picture shrinks, and is linear when it grows.
std::vector<Taps> tapsFor(int from, int to) {
  const double step = static_cast<double>(from) / to;
  std::vector<Taps> all(to);
  for (int i = 0; i < to; ++i) {
    const double start = std::max(0.0, (i + 0.5) * step - std::max(step, 1.0) / 2);
    const double end = std::min<double>(from, (i + 0.5) * step + std::max(step, 1.0) / 2);
    all[i].first = static_cast<int>(start);
    for (int old = all[i].first; old < end; ++old) {
      const double shared = std::min(old + 1.0, end) - std::max<double>(old, start);
      all[i].weights.push_back(static_cast<float>(shared / (end - start)));
    }
  }
  return all;
}

/// Rows of BGR pixels.
std::vector<float> scaled(ConstImageView bgr, const View& view) {
  const std::vector<Taps> columns = tapsFor(view.rect.width, view.width);
  std::vector<float> pixels(std::size_t{3} * view.width * view.height);
  std::vector<float> row(std::size_t{3} * view.rect.width);
  float* to = pixels.data();
  for (const Taps& rows : tapsFor(view.rect.height, view.height)) {
    std::fill(row.begin(), row.end(), 0.0F);
    int y = view.rect.y + rows.first;
    for (const float weight : rows.weights) {
      const std::uint8_t* const from = bgr.at(view.rect.x, y++);
      for (std::size_t i = 0; i < row.size(); ++i) row[i] += weight * static_cast<float>(from[i]);
    }
    for (const Taps& column : columns) {
      const float* from = &row[std::size_t{3} * column.first];
      for (const float weight : column.weights) {
        for (int c = 0; c < 3; ++c) to[c] += weight * *from++;
      }
      to += 3;
    }
  }
  return pixels;
}

void stretch(std::vector<float>& pixels) {
  // A flatter view holds only noise.
  constexpr float kLeastRange = 32;
  for (auto pixel = pixels.begin(); pixel != pixels.end(); pixel += 3)
    std::fill_n(pixel, 3, (pixel[0] + pixel[1] + pixel[2]) / 3);
  const auto [darkest, lightest] = std::minmax_element(pixels.begin(), pixels.end());
  const float black = *darkest;
  const float gain = 255 / std::max(kLeastRange, *lightest - black);
  for (float& value : pixels) value = (value - black) * gain;
}

}  // namespace

std::vector<Rect> tilesOf(const ImageInfo& picture, int side) {
  std::vector<Rect> tiles;
  for (const auto& [y, height] : spansOf(picture.height, side)) {
    for (const auto& [x, width] : spansOf(picture.width, side)) tiles.push_back({x, y, width, height});
  }
  return tiles;
}

std::vector<Rect> pyramidOf(const ImageInfo& picture, int finest) {
  std::vector<Rect> views{{0, 0, picture.width, picture.height}};
  for (int side = std::max(picture.width, picture.height); side > finest;) {
    // One row of such tiles covers a video frame.
    side = side * 9 / 16;
    for (const Rect& tile : tilesOf(picture, side)) views.push_back(tile);
  }
  return views;
}

View View::fitted(const Rect& rect, int mostWidth, int mostHeight) {
  const double scale = std::min(1.0 * mostWidth / rect.width, 1.0 * mostHeight / rect.height);
  const auto side = [&](int length) { return std::max(1, static_cast<int>(std::lround(length * scale))); };
  return {rect, side(rect.width), side(rect.height)};
}

Rect View::inPicture(double left, double top, double right, double bottom) const {
  const auto x = [&](double place) { return rect.x + std::clamp(place / width, 0.0, 1.0) * rect.width; };
  const auto y = [&](double place) { return rect.y + std::clamp(place / height, 0.0, 1.0) * rect.height; };
  return x(right) > x(left) && y(bottom) > y(top) ? roundedOutward(x(left), y(top), x(right), y(bottom))
                                                  : Rect();
}

Tensor inputFor(ConstImageView bgr, const View& view, const Input& input) {
  std::vector<float> pixels = scaled(bgr, view);
  if (input.colours == Colours::Stretched) stretch(pixels);
  const std::size_t plane = std::size_t{1} * input.width * input.height;
  Tensor tensor{{1, 3, input.height, input.width},
                std::vector(3 * plane, kPadding * input.gain + input.offset)};
  for (std::size_t c = 0; c < 3; ++c) {
    std::size_t from = input.colours == Colours::Rgb ? 2 - c : c;
    for (std::size_t y = 0; y < static_cast<std::size_t>(view.height); ++y) {
      float* const to = &tensor.values[c * plane + y * input.width];
      for (int x = 0; x < view.width; ++x, from += 3) to[x] = pixels[from] * input.gain + input.offset;
    }
  }
  return tensor;
}

}  // namespace chaoscrypt::detect::networks
