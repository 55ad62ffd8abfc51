#include <algorithm>

#include "chaoscrypt/limits.hpp"
#include "chaoscrypt/region.hpp"

namespace chaoscrypt {

Region::Builder::Builder(int width, int height) {
  ImageInfo{width, height, {}}.validate();
  region_.width_ = width;
  region_.height_ = height;
}

void Region::Builder::addSpan(std::uint32_t left, std::uint32_t right) {
  std::vector<Span>& spans = region_.spans_;
  std::uint32_t before = 0;
  if (spans.size() > open_) {
    Span& last = spans.back();
    if (left <= last.x + last.width) {
      last.width = std::max(last.width, right - last.x);
      return;
    }
    before = last.before + last.width;
  }
  limits::check(spans.size() + 1, limits::kSpans, "the number of runs in the region's outline");
  spans.push_back({left, right - left, before});
}

void Region::Builder::closeRows(std::uint32_t y, std::uint32_t height) {
  std::vector<Span>& spans = region_.spans_;
  if (spans.size() == open_) return;
  const Slab slab{region_.pixels_,
                  y,
                  height,
                  static_cast<std::uint32_t>(open_),
                  static_cast<std::uint32_t>(spans.size() - open_),
                  spans.back().before + spans.back().width};
  region_.pixels_ += std::uint64_t{slab.rowPixels} * height;

  if (!region_.slabs_.empty()) {
    Slab& above = region_.slabs_.back();
    const auto same = [](const Span& a, const Span& b) { return a.x == b.x && a.width == b.width; };
    if (above.y + above.height == y && above.spanCount == slab.spanCount &&
        std::equal(spans.begin() + slab.firstSpan, spans.end(), spans.begin() + above.firstSpan, same)) {
      above.height += height;
      spans.resize(open_);
      return;
    }
  }
  region_.slabs_.push_back(slab);
  open_ = spans.size();
}

Region Region::Builder::unite(std::vector<Rect> rects, int width, int height) {
  const auto byLeft = [](const Rect& a, const Rect& b) { return a.x < b.x; };
  std::sort(rects.begin(), rects.end(),
            [](const Rect& a, const Rect& b) { return a.y != b.y ? a.y < b.y : a.x < b.x; });

  Builder builder(width, height);
  std::vector<Rect> crossing;  // The rectangles that row y crosses, by their left edge.
  auto next = rects.begin();
  for (int y = 0; next != rects.end() || !crossing.empty();) {
    const auto known = static_cast<std::ptrdiff_t>(crossing.size());
    for (; next != rects.end() && next->y == y; ++next) crossing.push_back(*next);
    std::inplace_merge(crossing.begin(), crossing.begin() + known, crossing.end(), byLeft);

    int end = next != rects.end() ? next->y : height;
    for (const Rect& rect : crossing) {
      builder.addSpan(rect.x, rect.x + rect.width);
      end = std::min(end, rect.y + rect.height);
    }
    builder.closeRows(y, end - y);
    y = end;
    const auto ended = [y](const Rect& rect) { return rect.y + rect.height == y; };
    crossing.erase(std::remove_if(crossing.begin(), crossing.end(), ended), crossing.end());
  }
  return builder.finish();
}

}  // namespace chaoscrypt
