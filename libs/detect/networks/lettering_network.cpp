#include "detect/networks/lettering_network.hpp"

#include <algorithm>
#include <cmath>

#include "detect/models.hpp"

namespace chaoscrypt::detect::networks {
namespace {

constexpr int kStride = 32;
/// A pixel of the network's map that reaches this is part of a line.
constexpr float kMarked = 0.2F;

struct Mark {
  Rect bounds;
  int pixels = 0;
  double sum = 0;
};

/// Takes the connected pixels around `start` out of the map.
Mark takeMark(std::vector<float>& map, int width, int start) {
  const int height = static_cast<int>(map.size()) / width;
  Mark mark{{start % width, start / width, 1, 1}};
  std::vector<int> open{start};
  while (!open.empty()) {
    const int at = open.back();
    open.pop_back();
    if (!(map[at] > kMarked)) continue;
    const int x = at % width;
    const int y = at / width;
    mark = {hull(mark.bounds, {x, y, 1, 1}), mark.pixels + 1, mark.sum + map[at]};
    map[at] = 0;
    if (x > 0) open.push_back(at - 1);
    if (x + 1 < width) open.push_back(at + 1);
    if (y > 0) open.push_back(at - width);
    if (y + 1 < height) open.push_back(at + width);
  }
  return mark;
}

/// The network was trained on lines that had been shrunk in proportion to their area over their perimeter.
double shrinkageOf(const Mark& mark) {
  constexpr double kRatio = 1.6;
  const double length = std::max(mark.bounds.width, mark.bounds.height);
  return kRatio * mark.pixels / (2 * (length + mark.pixels / length));
}

/// The network can take a view of one flat colour for a letter.
bool isFlat(ConstImageView bgr, const Rect& rect) {
  constexpr int kFaintest = 6;
  const std::uint8_t* const first = bgr.at(rect.x, rect.y);
  for (int y = rect.y; y < rect.y + rect.height; ++y) {
    const std::uint8_t* const row = bgr.at(rect.x, y);
    for (int i = 0; i < 3 * rect.width; ++i) {
      if (std::abs(row[i] - first[i % 3]) >= kFaintest) return false;
    }
  }
  return true;
}

}  // namespace

LetteringNetwork::LetteringNetwork() : session_(openSession(findModel(kLetteringModel))) {}

std::vector<Sighting> LetteringNetwork::look(ConstImageView bgr, const Rect& rect, double scale,
                                             Colours colours, double threshold) const {
  const auto side = [&](int length) {
    return std::max(1, static_cast<int>(std::lround(length * scale / kStride))) * kStride;
  };
  const View view{rect, side(rect.width), side(rect.height)};
  std::vector<float> map = std::move(
      session_->run(inputFor(bgr, view, {view.width, view.height, colours, 2.0F / 255, -1}))[0].values);
  std::vector<Sighting> lines;
  for (int at = 0; at < static_cast<int>(map.size()); ++at) {
    if (!(map[at] > kMarked)) continue;
    const Mark mark = takeMark(map, view.width, at);
    const auto [x, y, width, height] = mark.bounds;
    const double score = std::min(1.0, mark.sum / mark.pixels);
    if (std::min(width, height) < 2 || score < threshold) continue;
    const double more = shrinkageOf(mark);
    const Rect line = view.inPicture(x - more, y - more, x + width + more, y + height + more);
    if (!isFlat(bgr, line)) lines.push_back({line, score, 0, true});
  }
  return lines;
}

}  // namespace chaoscrypt::detect::networks
