#include "detect/tracking/steadier.hpp"

#include <cmath>

namespace chaoscrypt::detect {
namespace {

/// A box that is larger than it need be shrinks by this share of the excess in a frame.
constexpr double kShrinking = 0.1;
/// An edge stays where it is until it is so many pixels off.
constexpr double kSlack = 1.5;

/// A rectangle along one axis.
struct Stretch {
  Stretch(const Rect& rect, std::size_t axis)
      : start(axis == 0 ? rect.x : rect.y), end(start + (axis == 0 ? rect.width : rect.height)) {}
  double middle() const { return (start + end) / 2.0; }

  int start;
  int end;
};

struct Need {
  double middle;
  double half;  ///< From there, to hold the thing.
};

/// The mean reaches equally far each way, so that it does not lag behind a steady movement.
Need needAt(const Steadier::Path& path, int frame, const Rect& rect, std::size_t axis) {
  const Stretch own(rect, axis);
  double weights = Steadier::kBack + 1;
  double sum = weights * own.middle();
  for (int away = 1; away <= Steadier::kBack; ++away) {
    const std::optional<Rect> before = path(frame - away);
    const std::optional<Rect> after = path(frame + away);
    if (!before || !after) break;
    const int weight = Steadier::kBack + 1 - away;
    sum += weight * (Stretch(*before, axis).middle() + Stretch(*after, axis).middle());
    weights += 2 * weight;
  }
  const double middle = sum / weights;
  return {middle, std::max(middle - own.start, own.end - middle)};
}

}  // namespace

Box Steadier::next(Box box, const Path& path) {
  constexpr int kGrowing = kAhead - kBack;
  State state{};
  std::array<int, 2> starts{};
  std::array<int, 2> ends{};
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const Need now = needAt(path, 0, box.rect, axis);
    double half = now.half;
    if (last_) half = std::max(half, last_->halves[axis] + kShrinking * (now.half - last_->halves[axis]));
    // It starts to grow some frames before it must.
    for (int ahead = 1; ahead <= kGrowing; ++ahead) {
      const std::optional<Rect> later = path(ahead);
      if (!later) break;
      const double share = 1 - ahead / (kGrowing + 1.0);
      half = std::max(half, now.half + share * (needAt(path, ahead, *later, axis).half - now.half));
    }
    state.halves[axis] = half;

    const Stretch own(box.rect, axis);
    starts[axis] = std::min(own.start, static_cast<int>(std::lround(now.middle - half)));
    ends[axis] = std::max(own.end, static_cast<int>(std::lround(now.middle + half)));
    if (!last_) continue;
    const Stretch before(last_->rect, axis);
    if (before.start <= own.start && std::abs(before.start - (now.middle - half)) < kSlack)
      starts[axis] = before.start;
    if (before.end >= own.end && std::abs(before.end - (now.middle + half)) < kSlack) ends[axis] = before.end;
  }
  box.rect = state.rect = {starts[0], starts[1], ends[0] - starts[0], ends[1] - starts[1]};
  // In whole percent, as a file of tracks holds it.
  state.margin = std::max(box.margin, last_ ? last_->margin + kShrinking * (box.margin - last_->margin) : 0);
  box.margin = std::max(std::ceil(100 * box.margin - 1e-6), std::round(100 * state.margin)) / 100;
  last_ = state;
  return box;
}

}  // namespace chaoscrypt::detect
