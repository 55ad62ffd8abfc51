#include "detect/faces/views.hpp"

namespace chaoscrypt::detect {
namespace {

/// What each window is charged beyond its pixels: it is padded, and a joined one shows more surroundings.
constexpr double kStartCost = 20000;
/// Few places below this score are faces.
constexpr float kFaint = 0.12F;

/// It reads the smallest level that has enough pixels. `across` is the direction of its rows in the picture.
View viewFrom(double left, double top, double scale, Point across, int width, int height) {
  const int level = std::max(0, static_cast<int>(std::floor(-std::log2(scale) + 1e-6)));
  const auto inLevel = [&](double length) { return static_cast<float>(std::ldexp(length, -level)); };
  const Point step{inLevel(across.x / scale), inLevel(across.y / scale)};
  return {level, width, height, {{inLevel(left), inLevel(top)}, step, {-step.y, step.x}}};
}

}  // namespace

Rect rectOf(const Candidate& candidate) {
  const auto& [centre, width, height, score] = candidate;
  const double x = width / 2;
  const double y = height / 2;
  const auto left = static_cast<int>(std::floor(centre.x - x));
  const auto top = static_cast<int>(std::floor(centre.y - y));
  return {left, top, static_cast<int>(std::ceil(centre.x + x)) - left,
          static_cast<int>(std::ceil(centre.y + y)) - top};
}

Candidate candidateOf(const Rect& rect) {
  const auto width = static_cast<float>(rect.width);
  const auto height = static_cast<float>(rect.height);
  return {
      {static_cast<float>(rect.x) + width / 2, static_cast<float>(rect.y) + height / 2}, width, height, 0};
}

float overlapOf(const Candidate& a, const Candidate& b) {
  const auto along = [](float distance, float first, float second) {
    return std::clamp((first + second) / 2 - std::abs(distance), 0.F, std::min(first, second));
  };
  const float shared =
      along(a.centre.x - b.centre.x, a.width, b.width) * along(a.centre.y - b.centre.y, a.height, b.height);
  return shared / (a.width * a.height + b.width * b.height - shared);
}

View viewOf(const Rect& area, double scale, int turns) {
  constexpr Point kAcross[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  const auto width = static_cast<int>(std::ceil(area.width * scale));
  const auto height = static_cast<int>(std::ceil(area.height * scale));
  const bool onSide = turns % 2 == 1;
  return viewFrom(area.x + (turns == 1 || turns == 2 ? width / scale : 0),
                  area.y + (turns >= 2 ? height / scale : 0), scale, kAcross[turns], onSide ? height : width,
                  onSide ? width : height);
}

View patchOf(const Candidate& place, const Patch& patch, int degrees) {
  const double scale = patch.sideOfPlace / sideOf(place);
  const double angle = degrees * std::acos(-1.0) / 180;
  const Point across{static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))};
  const double half = patch.side / scale / 2;
  View view = viewFrom(place.centre.x - (across.x - across.y) * half,
                       place.centre.y - (across.x + across.y) * half, scale, across, patch.side, patch.side);
  if (patch.mirrored) {
    const auto [origin, alongX, alongY] = view.toLevel;
    view.toLevel = {view.toLevel(static_cast<float>(patch.side), 0), {-alongX.x, -alongX.y}, alongY};
  }
  return view;
}

void moveIntoPicture(std::vector<Candidate>& candidates, const View& view) {
  const float cosine = std::abs(view.toLevel.alongX.x);
  const float sine = std::abs(view.toLevel.alongX.y);
  const auto levelPixel = static_cast<float>(1 << view.level);
  const float viewPixel = levelPixel * std::hypot(cosine, sine);
  for (Candidate& candidate : candidates) {
    if (cosine < sine / 8) {
      std::swap(candidate.width, candidate.height);
    } else if (sine > cosine / 8) {
      // The box of a face that leans is a square.
      candidate.width = candidate.height = sideOf(candidate);
    }
    const Point centre = view.toLevel(candidate.centre.x, candidate.centre.y);
    candidate.centre = {centre.x * levelPixel, centre.y * levelPixel};
    candidate.width *= viewPixel;
    candidate.height *= viewPixel;
  }
}

std::vector<Rect> windowsAround(const std::vector<Candidate>& places, double scale, double budget) {
  const auto cost = [&](const Rect& rect) { return kStartCost + scale * scale * rect.width * rect.height; };
  std::vector<Rect> windows;
  for (const Candidate& place : places) {
    if (budget < 0 && place.score < kFaint) break;
    Rect window = grown(rectOf(place), kContext + static_cast<int>(std::lround(sideOf(place) / 4)));
    const auto isNear = [&](const Rect& other) {
      return cost(hull(other, window)) <= cost(other) + cost(window);
    };
    while (true) {
      const auto near = std::find_if(windows.begin(), windows.end(), isNear);
      if (near == windows.end()) break;
      budget += cost(*near);
      window = hull(window, *near);
      windows.erase(near);
    }
    budget -= cost(window);
    windows.push_back(window);
  }
  return windows;
}

}  // namespace chaoscrypt::detect
