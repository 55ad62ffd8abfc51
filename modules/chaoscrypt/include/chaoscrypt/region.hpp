#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "chaoscrypt/image.hpp"
#include "chaoscrypt/region_index.hpp"

namespace chaoscrypt {

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool operator==(const Rect& other) const {
    return x == other.x && y == other.y && width == other.width && height == other.height;
  }
};

/// The smallest rectangle that holds both.
inline Rect hull(const Rect& a, const Rect& b) {
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.x + a.width, b.x + b.width) - x, std::max(a.y + a.height, b.y + b.height) - y};
}

/// The cells in which a lossy format has stored a picture. Every pixel of a cell depends on all the others,
/// so what is left of a cut cell gives its hidden part away.
struct BlockGrid {
  struct Axis {
    int cell = 1;
    int origin = 0;  ///< Where some cell starts.
    int spread = 0;  ///< How far decoding carries a cell's values into its neighbours.
  };
  Axis x;
  Axis y;

  bool isPixels() const { return x.cell == 1 && y.cell == 1 && x.spread == 0 && y.spread == 0; }
  /// To whole cells and then by their spread, within a picture of this size.
  Rect grown(const Rect& rect, int width, int height) const;
  /// The grid after a picture of this stored size has been turned for an EXIF orientation.
  BlockGrid turned(int orientation, int storedWidth, int storedHeight) const;
};

/// A set of pixels of an image of one size. Equal sets have equal slabs and spans, however they were made.
class Region {
 public:
  /// The grid to which the tools snap a mask, so that its outline spells nothing.
  static constexpr int kSnapGrid = 16;

  class Builder;

  Region() = default;
  static Region whole(int width, int height);
  /// Clips the rectangles to the image and unites them. A negative size is refused.
  static Region fromRects(const std::vector<Rect>& rects, int width, int height);
  /// Covers every pixel that is not zero in an 8-bit gray mask.
  static Region fromMask(ConstImageView mask);

  Region united(const Region& other) const;
  /// Grows outward to whole cells of a grid that starts at the image's corner.
  Region snapped(int grid = kSnapGrid) const;
  /// Grows to every pixel that depends on a covered one: to whole cells, and then by their spread.
  Region grownTo(const BlockGrid& grid) const;
  Region inverted() const;

  int imageWidth() const { return width_; }
  int imageHeight() const { return height_; }
  std::uint64_t pixelCount() const { return pixels_; }
  bool empty() const { return pixels_ == 0; }
  bool isWhole() const { return pixels_ == static_cast<std::uint64_t>(width_) * height_; }
  std::optional<Rect> asRect() const;
  Rect bounds() const;
  /// Disjoint rectangles, in raster order.
  std::vector<Rect> rects() const;
  /// Writes 255 for covered pixels and 0 for the others into an 8-bit gray image.
  void toMask(ImageView mask) const;

  const std::vector<Slab>& slabs() const { return slabs_; }
  const std::vector<Span>& spans() const { return spans_; }
  RegionIndex index() const {
    return {slabs_.data(), spans_.data(), static_cast<std::uint32_t>(slabs_.size())};
  }

  /// Calls `visit(x, y, length)` for the runs that make up covered pixels `first` to `first + count - 1`.
  template <class Visit>
  void forEachRun(std::uint64_t first, std::uint64_t count, Visit&& visit) const;

  bool operator==(const Region& other) const;

 private:
  int width_ = 0;
  int height_ = 0;
  std::uint64_t pixels_ = 0;
  std::vector<Slab> slabs_;
  std::vector<Span> spans_;
};

/// Makes a region from the top down.
class Region::Builder {
 public:
  Builder(int width, int height);
  /// Adds columns `left` to `right - 1` to the open rows. Calls come in order of `left`, and may overlap.
  void addSpan(std::uint32_t left, std::uint32_t right);
  /// Gives the spans added since the last call to these rows, which lie below all earlier ones.
  void closeRows(std::uint32_t y, std::uint32_t height);
  Region finish() { return std::move(region_); }

  /// The union of any number of rectangles that lie inside the image and are not empty.
  static Region unite(std::vector<Rect> rects, int width, int height);

 private:
  Region region_;
  std::size_t open_ = 0;  // The first span of the open rows.
};

template <class Visit>
void Region::forEachRun(std::uint64_t first, std::uint64_t count, Visit&& visit) const {
  if (count == 0) return;
  RegionIndex::Place at = index().find(first);
  while (true) {
    const Span& span = spans_[at.span];
    const std::uint64_t length = std::min<std::uint64_t>(count, span.x + span.width - at.x);
    visit(std::size_t{at.x}, std::size_t{at.y}, static_cast<std::size_t>(length));
    count -= length;
    if (count == 0) return;
    const Slab& slab = slabs_[at.slab];
    if (++at.span == slab.firstSpan + slab.spanCount) {
      if (++at.y == slab.y + slab.height) at.y = slabs_[++at.slab].y;
      at.span = slabs_[at.slab].firstSpan;
    }
    at.x = spans_[at.span].x;
  }
}

}  // namespace chaoscrypt
