#include "detect/box.hpp"

#include <algorithm>
#include <cmath>

#include "chaoscrypt/growth.hpp"
#include "chaoscrypt/limits.hpp"

namespace chaoscrypt::detect {

double areaOf(const Rect& rect) {
  return static_cast<double>(rect.width) * rect.height;
}

Rect roundedOutward(double left, double top, double right, double bottom) {
  for (const double edge : {left, top, right, bottom}) {
    if (!(std::abs(edge) < static_cast<double>(limits::kSide)))
      throw Error(ErrorCode::BadArgument, "a box has a number that is too large, or is not finite.");
  }
  if (right <= left || bottom <= top)
    throw Error(ErrorCode::BadArgument, "a box's width and height must be above 0.");
  // So that 0.1 + 0.2 of a width of 10 ends at pixel 3, and not in the next.
  constexpr double kRoundingError = 1e-6;
  const auto down = [](double edge) { return static_cast<int>(std::floor(edge + kRoundingError)); };
  const int x = down(left);
  const int y = down(top);
  return {x, y, std::max(1, -down(-right) - x), std::max(1, -down(-bottom) - y)};
}

Rect givenBox(double left, double top, double right, double bottom) {
  const Rect rect = roundedOutward(left, top, right, bottom);
  requirePixels(left, top, right, bottom);
  return rect;
}

Rect withMargin(const Rect& rect, double margin) {
  return roundedOutward(rect.x - margin * rect.width, rect.y - margin * rect.height,
                        rect.x + (1 + margin) * rect.width, rect.y + (1 + margin) * rect.height);
}

Rect outlineOf(const Box& box) {
  return withMargin(box.rect, box.margin);
}

Rect intersection(const Rect& a, const Rect& b) {
  const int x = std::max(a.x, b.x);
  const int y = std::max(a.y, b.y);
  const int right = std::min(a.x + a.width, b.x + b.width);
  const int bottom = std::min(a.y + a.height, b.y + b.height);
  return right > x && bottom > y ? Rect{x, y, right - x, bottom - y} : Rect();
}

double shareWithin(const Rect& part, const Rect& whole) {
  return areaOf(intersection(part, whole)) / part.width / part.height;
}

double overlapOf(const Rect& a, const Rect& b) {
  const double shared = areaOf(intersection(a, b));
  return shared > 0 ? shared / (areaOf(a) + areaOf(b) - shared) : 0;
}

}  // namespace chaoscrypt::detect
