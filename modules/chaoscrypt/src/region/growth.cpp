#include "chaoscrypt/growth.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "chaoscrypt/error.hpp"
#include "chaoscrypt/region_text.hpp"
#include "chaoscrypt/sample_value.hpp"

namespace chaoscrypt {
namespace {

/// Tells drawn pixels from coded ones. A screen draws flat colours, and edges that fade into them one way. A
/// block transform leaves ripples beside every edge, and those of a hidden edge are what gives it away.
class RippleFinder {
 public:
  RippleFinder(ConstImageView picture, const Region& hidden)
      : picture_(picture),
        hidden_({picture.info.width, picture.info.height, {}}),
        read_(readerFor(picture.info.format.sample)),
        toLevels_(255 / fullScaleValue(picture.info.format)) {
    hidden.toMask(hidden_.view());
  }

  /// Whether the visible pixels of `area` could have been coded in blocks.
  bool mayBeCoded(const Rect& area) const {
    for (int top = area.y; top < area.y + area.height; top += kTile) {
      for (int left = area.x; left < area.x + area.width; left += kTile) {
        Counts counts;
        for (int y = top; y < std::min(top + kTile, area.y + area.height); ++y) {
          for (int x = left; x < std::min(left + kTile, area.x + area.width); ++x) count(x, y, counts);
        }
        // Smoothed letters that nearly touch make a few ripples. Grain has no flat pixels to show any.
        if (counts.ripples > 2 + std::min(counts.edges, kTile * kTile / 2) / 32 || counts.specks > 0 ||
            (counts.all >= kTile * kTile / 4 && counts.flat == 0))
          return true;
      }
    }
    return false;
  }

 private:
  static constexpr int kTile = 32;
  static constexpr double kRippleLevels = 32;
  static constexpr double kSpeckLevels = 2;

  struct Counts {
    int all = 0;
    int flat = 0;
    int edges = 0;
    int ripples = 0;
    int specks = 0;  ///< Ripples as faint as the rounding of the highest quality.
  };

  bool shows(int x, int y) const {
    return x >= 0 && y >= 0 && x < picture_.info.width && y < picture_.info.height &&
           *hidden_.view().at(x, y) == 0;
  }

  /// A ripple is a peak or a dip, along a row or a column, among neighbours that all differ little.
  void count(int x, int y, Counts& counts) const {
    if (!shows(x, y)) return;
    const PixelFormat format = picture_.info.format;
    double range = 0;
    bool peaks = false;
    bool repeats = true;
    for (std::size_t offset = 0; offset < format.colours() * format.sampleBytes();
         offset += format.sampleBytes()) {
      const double own = read_(picture_.at(x, y) + offset);
      std::array<double, 9> rise{};
      for (int i = 0; i < 9; ++i) {
        if (shows(x + i % 3 - 1, y + i / 3 - 1))
          rise[i] = (read_(picture_.at(x + i % 3 - 1, y + i / 3 - 1) + offset) - own) * toLevels_;
      }
      const auto [least, most] = std::minmax_element(rise.begin(), rise.end());
      range = std::max(range, *most - *least);
      peaks = peaks || rise[3] * rise[5] > 0 || rise[1] * rise[7] > 0;
      repeats = repeats && ((rise[3] == 0 && rise[5] == 0) || (rise[1] == 0 && rise[7] == 0));
    }
    ++counts.all;
    counts.flat += repeats ? 1 : 0;
    counts.edges += range > kRippleLevels ? 1 : 0;
    counts.ripples += peaks && range <= kRippleLevels ? 1 : 0;
    counts.specks += peaks && range <= kSpeckLevels ? 1 : 0;
  }

  ConstImageView picture_;
  Image hidden_;
  SampleReader read_;
  double toLevels_;
};

}  // namespace

BlockGrid unplaced(const BlockGrid& grid, int enlargement) {
  const int reach = std::max(grid.x.cell + grid.x.spread, grid.y.cell + grid.y.spread) * enlargement - 1;
  return grid.isPixels() ? grid : BlockGrid{{1, 0, reach}, {1, 0, reach}};
}

BlockGrid coarsened(BlockGrid grid) {
  for (BlockGrid::Axis* axis : {&grid.x, &grid.y}) axis->cell = std::lcm(axis->cell, Region::kSnapGrid);
  return grid;
}

Region grownInPicture(const Region& region, ConstImageView picture, const BlockGrid& grid) {
  if (!grid.isPixels() || region.empty() || region.isWhole()) return region.grownTo(grid);
  const RippleFinder ripples(picture, region);
  const BlockGrid anywhere = unplaced(kUsualJpegGrid);
  std::vector<Rect> rects = region.rects();
  for (Rect& rect : rects) {
    const Rect grown = anywhere.grown(rect, picture.info.width, picture.info.height);
    if (ripples.mayBeCoded(grown)) rect = grown;
  }
  return Region::Builder::unite(std::move(rects), picture.info.width, picture.info.height);
}

Region grownInArray(const Region& region) {
  constexpr int kHalfTurn = 3;
  const BlockGrid far = kUsualJpegGrid.turned(kHalfTurn, region.imageWidth(), region.imageHeight());
  std::vector<Rect> rects = region.rects();
  for (Rect& rect : rects) {
    rect = hull(kUsualJpegGrid.grown(rect, region.imageWidth(), region.imageHeight()),
                far.grown(rect, region.imageWidth(), region.imageHeight()));
  }
  return Region::Builder::unite(std::move(rects), region.imageWidth(), region.imageHeight());
}

Region regionWithin(const std::vector<Rect>& rects, int width, int height) {
  for (const Rect& rect : rects) {
    const bool outside = rect.x >= width || rect.y >= height || std::int64_t{rect.x} + rect.width <= 0 ||
                         std::int64_t{rect.y} + rect.height <= 0;
    if (outside && rect.width > 0 && rect.height > 0) {
      throw Error(ErrorCode::BadArgument, "the region " + rectText(rect) +
                                              " lies outside the picture, which is " +
                                              sidesText(width, height) + " as displayed.");
    }
  }
  return Region::fromRects(rects, width, height);
}

void requirePixels(double left, double top, double right, double bottom) {
  // A detector that does not clip its boxes gives a little more than 1.
  constexpr double kMostShare = 1.5;
  if (std::max({std::abs(left), std::abs(top), right - left, bottom - top}) > kMostShare) return;
  throw Error(ErrorCode::BadArgument,
              "a box's numbers seem to be shares of the picture's sides, and would hide one pixel. Multiply "
              "them by its width and height.");
}

}  // namespace chaoscrypt
