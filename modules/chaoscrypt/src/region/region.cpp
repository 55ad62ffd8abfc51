#include "chaoscrypt/region.hpp"

#include <algorithm>
#include <cstring>

#include "chaoscrypt/error.hpp"
#include "chaoscrypt/limits.hpp"

namespace chaoscrypt {
namespace {

Rect clipped(std::int64_t left, std::int64_t top, std::int64_t right, std::int64_t bottom, int width,
             int height) {
  const auto clip = [](std::int64_t value, int size) {
    return static_cast<int>(std::clamp<std::int64_t>(value, 0, size));
  };
  const int x = clip(left, width);
  const int y = clip(top, height);
  return {x, y, clip(right, width) - x, clip(bottom, height) - y};
}

void requireMask(ConstImageView mask) {
  validate(mask);
  if (mask.info.format.pixelBytes() != 1)
    throw Error(ErrorCode::BadArgument, "a mask must have one 8-bit channel.");
}

}  // namespace

Region Region::whole(int width, int height) {
  Builder builder(width, height);
  builder.addSpan(0, width);
  builder.closeRows(0, height);
  return builder.finish();
}

Region Region::fromRects(const std::vector<Rect>& rects, int width, int height) {
  ImageInfo{width, height, {}}.validate();
  limits::check(rects.size(), limits::kRectangles, "the number of rectangles");
  std::vector<Rect> inside;
  for (const Rect& rect : rects) {
    if (rect.width < 0 || rect.height < 0) {
      throw Error(ErrorCode::BadArgument, "a rectangle has a negative width or height.");
    }
    const Rect part = clipped(rect.x, rect.y, std::int64_t{rect.x} + rect.width,
                              std::int64_t{rect.y} + rect.height, width, height);
    if (part.width > 0 && part.height > 0) inside.push_back(part);
  }
  return Builder::unite(std::move(inside), width, height);
}

Region Region::fromMask(ConstImageView mask) {
  requireMask(mask);
  Builder builder(mask.info.width, mask.info.height);
  for (int y = 0; y < mask.info.height; ++y) {
    const std::uint8_t* const row = mask.row(y);
    const std::uint8_t* const end = row + mask.info.width;
    for (const std::uint8_t* at = row; at != end;) {
      const std::uint8_t* left = std::find_if(at, end, [](std::uint8_t value) { return value != 0; });
      at = std::find(left, end, 0);
      if (left != at)
        builder.addSpan(static_cast<std::uint32_t>(left - row), static_cast<std::uint32_t>(at - row));
    }
    builder.closeRows(y, 1);
  }
  return builder.finish();
}

Region Region::united(const Region& other) const {
  if (width_ != other.width_ || height_ != other.height_) {
    throw Error(ErrorCode::BadArgument, "regions of images of different sizes cannot be united.");
  }
  std::vector<Rect> both = rects();
  const std::vector<Rect> more = other.rects();
  both.insert(both.end(), more.begin(), more.end());
  return Builder::unite(std::move(both), width_, height_);
}

Region Region::snapped(int grid) const {
  return grownTo({{grid}, {grid}});
}

Region Region::grownTo(const BlockGrid& grid) const {
  if (std::min(grid.x.cell, grid.y.cell) < 1 || std::min(grid.x.spread, grid.y.spread) < 0)
    throw Error(ErrorCode::BadArgument,
                "a grid's cells are at least 1 pixel, and its spread is not negative.");
  std::vector<Rect> cells = rects();
  for (Rect& rect : cells) rect = grid.grown(rect, width_, height_);
  return Builder::unite(std::move(cells), width_, height_);
}

Rect BlockGrid::grown(const Rect& rect, int width, int height) const {
  const auto cellStart = [](const Axis& axis, std::int64_t at) {
    return at - ((at - axis.origin) % axis.cell + axis.cell) % axis.cell;
  };
  const auto low = [&](const Axis& axis, int first) { return cellStart(axis, first) - axis.spread; };
  const auto high = [&](const Axis& axis, int end) {
    return cellStart(axis, end - 1) + axis.cell + axis.spread;
  };
  return clipped(low(x, rect.x), low(y, rect.y), high(x, rect.x + rect.width), high(y, rect.y + rect.height),
                 width, height);
}

Region Region::inverted() const {
  Builder builder(width_, height_);
  std::uint32_t y = 0;
  const auto addRows = [&](std::uint32_t end, const Span* span, const Span* lastSpan) {
    if (end == y) return;
    std::uint32_t x = 0;
    for (; span != lastSpan; x = span->x + span->width, ++span) {
      if (span->x > x) builder.addSpan(x, span->x);
    }
    if (x < static_cast<std::uint32_t>(width_)) builder.addSpan(x, width_);
    builder.closeRows(y, end - y);
    y = end;
  };
  for (const Slab& slab : slabs_) {
    addRows(slab.y, nullptr, nullptr);
    addRows(slab.y + slab.height, &spans_[slab.firstSpan], &spans_[slab.firstSpan] + slab.spanCount);
  }
  addRows(height_, nullptr, nullptr);
  return builder.finish();
}

BlockGrid BlockGrid::turned(int orientation, int storedWidth, int storedHeight) const {
  const Turn turn(orientation);
  BlockGrid grid = *this;
  if (turn.fromRight) grid.x.origin = storedWidth - x.origin;
  if (turn.fromBottom) grid.y.origin = storedHeight - y.origin;
  if (turn.transposed) std::swap(grid.x, grid.y);
  return grid;
}

std::optional<Rect> Region::asRect() const {
  if (spans_.size() != 1) return std::nullopt;
  return bounds();
}

Rect Region::bounds() const {
  if (empty()) return {};
  std::uint32_t left = width_;
  std::uint32_t right = 0;
  for (const Span& span : spans_) {
    left = std::min(left, span.x);
    right = std::max(right, span.x + span.width);
  }
  return clipped(left, slabs_.front().y, right, slabs_.back().y + slabs_.back().height, width_, height_);
}

std::vector<Rect> Region::rects() const {
  std::vector<Rect> result;
  result.reserve(spans_.size());
  for (const Slab& slab : slabs_) {
    for (std::uint32_t i = slab.firstSpan; i < slab.firstSpan + slab.spanCount; ++i) {
      result.push_back({static_cast<int>(spans_[i].x), static_cast<int>(slab.y),
                        static_cast<int>(spans_[i].width), static_cast<int>(slab.height)});
    }
  }
  return result;
}

void Region::toMask(ImageView mask) const {
  requireMask(mask);
  if (mask.info.width != width_ || mask.info.height != height_) {
    throw Error(ErrorCode::BadArgument, "the mask must have the size of the region's image.");
  }
  for (int y = 0; y < height_; ++y) std::memset(mask.row(y), 0, width_);
  forEachRun(0, pixels_, [&](std::size_t x, std::size_t y, std::size_t length) {
    std::memset(mask.row(y) + x, 255, length);
  });
}

bool Region::operator==(const Region& other) const {
  return width_ == other.width_ && height_ == other.height_ && rects() == other.rects();
}

}  // namespace chaoscrypt
