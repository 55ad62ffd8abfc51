// Halves a region until its parts are compact.
#include "forms/robust/tiling.hpp"

#include <algorithm>
#include <cmath>

#include "chaoscrypt/forms/robust.hpp"
#include "forms/robust/geometry.hpp"

namespace chaoscrypt::robust {
namespace {

/// Far below WebP's bounds on a side and on a partition, and small enough to keep several threads busy.
constexpr int kMaxTileSide = 2048;
constexpr std::uint64_t kCellPixels = std::uint64_t{kCellSide} * kCellSide;
/// What WebP spends on a tile's headers, alpha's included, and on a cell that is not covered.
constexpr std::uint64_t kTileBytes = 128;
constexpr std::uint64_t kUncoveredCellBytes = 4;

std::uint64_t area(const Rect& rect) {
  return static_cast<std::uint64_t>(rect.width) * static_cast<std::uint64_t>(rect.height);
}

std::uint64_t coveredArea(const Tile& tile) {
  std::uint64_t sum = 0;
  for (const Rect& rect : tile.covered) sum += area(rect);
  return sum;
}

Tile around(std::vector<Rect> covered) {
  Rect bounds = covered.front();
  for (const Rect& rect : covered) bounds = hull(bounds, rect);
  return {bounds, std::move(covered)};
}

bool isCompact(const Tile& tile) {
  const std::uint64_t covered = coveredArea(tile);
  const std::uint64_t cheaperThanATile = kTileBytes / kUncoveredCellBytes * kCellPixels;
  return std::max(tile.bounds.width, tile.bounds.height) <= kMaxTileSide &&
         area(tile.bounds) - covered <= std::max(covered, cheaperThanATile);
}

/// Cuts the longer side in the middle, on the grid of cells. Both halves hold something, since the bounds are
/// tight.
void halve(const Tile& tile, std::vector<Tile>& halves) {
  const bool wide = tile.bounds.width >= tile.bounds.height;
  int Rect::*const start = wide ? &Rect::x : &Rect::y;
  int Rect::*const size = wide ? &Rect::width : &Rect::height;
  const int cut = tile.bounds.*start + tile.bounds.*size / 2 / kCellSide * kCellSide;
  std::vector<Rect> before;
  std::vector<Rect> after;
  for (const Rect& rect : tile.covered) {
    const int end = rect.*start + rect.*size;
    if (rect.*start < cut) before.emplace_back(rect).*size = std::min(end, cut) - rect.*start;
    if (end > cut) {
      Rect& part = after.emplace_back(rect);
      part.*start = std::max(rect.*start, cut);
      part.*size = end - part.*start;
    }
  }
  halves.push_back(around(std::move(after)));
  halves.push_back(around(std::move(before)));
}

}  // namespace

std::vector<Tile> cutIntoTiles(const Region& region) {
  std::vector<Tile> tiles;
  std::vector<Tile> open;
  if (!region.empty()) open.push_back(around(region.rects()));
  while (!open.empty()) {
    Tile tile = std::move(open.back());
    open.pop_back();
    if (isCompact(tile)) {
      tiles.push_back(std::move(tile));
    } else {
      halve(tile, open);
    }
  }
  return tiles;
}

std::uint64_t payloadAllowance(const std::vector<Tile>& tiles, int quality) {
  std::uint64_t overhead = kTileBytes;
  std::uint64_t covered = 0;
  for (const Tile& tile : tiles) {
    covered += coveredArea(tile);
    overhead += kTileBytes + (area(tile.bounds) - coveredArea(tile)) / kCellPixels * kUncoveredCellBytes;
  }
  // Half a bit a pixel, and a term that lifts a line of text to four or five: a small region is all detail.
  const auto pixels = static_cast<double>(covered);
  const double bytes = pixels / 16 + 72 * std::cbrt(pixels);
  const double scale = std::exp2((quality - RobustOptions::kDefaultQuality) / 25.0);
  return overhead + static_cast<std::uint64_t>(bytes * scale);
}

}  // namespace chaoscrypt::robust
