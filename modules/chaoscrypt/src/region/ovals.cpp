#include "chaoscrypt/ovals.hpp"

#include <cstdlib>
#include <numeric>

#include "chaoscrypt/limits.hpp"

namespace chaoscrypt {

OvalAxes::OvalAxes(const Rect& bounds)
    : twiceX(2LL * bounds.x + bounds.width),
      twiceY(2LL * bounds.y + bounds.height),
      stepX((kRadius << 32) / std::max(bounds.width, 1)),
      stepY((kRadius << 32) / std::max(bounds.height, 1)) {
  const auto fits = [](std::int64_t start, std::int64_t side) {
    return side > 0 && std::max(std::abs(start), std::abs(start + side)) <= std::int64_t{limits::kSide};
  };
  if (!fits(bounds.x, bounds.width) || !fits(bounds.y, bounds.height))
    throw Error(ErrorCode::BadArgument, "an oval has no area, or lies beyond any picture.");
}

Region regionOfOvals(const std::vector<Rect>& bounds, int width, int height) {
  std::vector<Rect> rows;
  for (const Rect& oval : bounds) {
    const OvalAxes axes(oval);
    for (int y = std::max(oval.y, 0); y < std::min(oval.y + oval.height, height); ++y) {
      int outside = 0;  // The pixels at each end of the row, found by bisection.
      for (int most = (oval.width + 1) / 2; outside < most;) {
        const int middle = outside + (most - outside) / 2;
        if (OvalAxes::reach(axes.across(oval.x + middle), axes.down(y)) <= OvalAxes::kRadius) {
          most = middle;
        } else {
          outside = middle + 1;
        }
      }
      const int left = std::max(oval.x + outside, 0);
      const int right = std::min(oval.x + oval.width - outside, width);
      if (left < right) rows.push_back({left, y, right - left, 1});
    }
    limits::check(rows.size(), limits::kSpans, "the number of runs in the region's outline");
  }
  return Region::Builder::unite(std::move(rows), width, height);
}

Region without(const Region& region, const Region& other) {
  return other.empty() ? region : region.inverted().united(other).inverted();
}

std::vector<std::uint32_t> firstSpansOfParts(const Region& region) {
  const std::vector<Span>& spans = region.spans();
  std::vector<std::uint32_t> first(spans.size());
  std::iota(first.begin(), first.end(), 0);
  const auto root = [&first](std::uint32_t span) {
    while (first[span] != span) span = first[span] = first[first[span]];
    return span;
  };
  const auto end = [&spans](std::uint32_t span) { return spans[span].x + spans[span].width; };
  for (std::size_t s = 1; s < region.slabs().size(); ++s) {
    const Slab& upper = region.slabs()[s - 1];
    const Slab& lower = region.slabs()[s];
    if (upper.y + upper.height != lower.y) continue;
    for (std::uint32_t a = upper.firstSpan, b = lower.firstSpan;
         a < upper.firstSpan + upper.spanCount && b < lower.firstSpan + lower.spanCount;
         ++(end(a) < end(b) ? a : b)) {
      if (spans[a].x >= end(b) || spans[b].x >= end(a)) continue;
      const auto [kept, joined] = std::minmax({root(a), root(b)});
      first[joined] = kept;
    }
  }
  for (std::uint32_t span = 0; span < first.size(); ++span) first[span] = root(span);
  return first;
}

std::vector<Region> partsOf(const Region& region) {
  std::vector<std::uint32_t> partOfSpan = firstSpansOfParts(region);
  std::vector<std::vector<Rect>> groups;
  const std::vector<Rect> rects = region.rects();
  for (std::size_t span = 0; span < rects.size(); ++span) {
    const bool opens = partOfSpan[span] == span;
    if (opens) groups.emplace_back();
    partOfSpan[span] = opens ? groups.size() - 1 : partOfSpan[partOfSpan[span]];
    groups[partOfSpan[span]].push_back(rects[span]);
  }
  std::vector<Region> parts;
  parts.reserve(groups.size());
  for (std::vector<Rect>& group : groups)
    parts.push_back(Region::Builder::unite(std::move(group), region.imageWidth(), region.imageHeight()));
  return parts;
}

}  // namespace chaoscrypt
