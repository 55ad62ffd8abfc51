#include "faces/tiling.hpp"

#include <cmath>

namespace chaoscrypt::cuda::faces {
namespace {

/// A strip computes two rows more than it gives. So strips are high, as long as there are enough of them.
constexpr std::uint32_t kStripsPerMultiprocessor = 16;
constexpr std::uint32_t kLeastStripHeight = 4;
constexpr std::uint32_t kMostStripHeight = 32;

/// One side of a tile, and the part of it that answers.
struct Stretch {
  int start;
  int length;
  int answersFrom;
  int answersFor;
};

std::vector<Stretch> divide(int length, int longest) {
  std::vector<Stretch> stretches;
  for (int from = 0; from < length;) {
    const int start = std::max(from - kReach, 0);
    const int end = start + std::min(longest, length - start);
    const int to = end == length ? end : end - kReach;
    stretches.push_back({start, end - start, from, to - from});
    from = to;
  }
  return stretches;
}

/// Whether the view's pixels are those of a rectangle that starts inside the level.
bool isPlainCut(const detect::View& view, const Level& level) {
  const auto& [origin, alongX, alongY] = view.toLevel;
  const auto isIndex = [](float at, int side) {
    return at >= 0 && at < static_cast<float>(side) && at == std::floor(at);
  };
  return alongX.x == 1 && alongX.y == 0 && alongY.x == 0 && alongY.y == 1 && view.gamma == 1 &&
         isIndex(origin.x, level.width) && isIndex(origin.y, level.height) &&
         static_cast<int>(origin.x) + view.width <= level.width &&
         static_cast<int>(origin.y) + view.height <= level.height;
}

}  // namespace

void cutIntoTiles(const detect::View& view, const Level& level, std::uint32_t mostPatches,
                  std::vector<Tile>& tiles) {
  const std::uint32_t across = patchesAlong(view.width);
  const std::uint32_t down = patchesAlong(view.height);
  const auto square = static_cast<std::uint32_t>(std::sqrt(mostPatches));
  const std::uint32_t widest = std::min(across, std::max(square, mostPatches / down));
  for (const Stretch& rows :
       divide(static_cast<int>(down) * kPatch, static_cast<int>(mostPatches / widest) * kPatch)) {
    for (const Stretch& columns :
         divide(static_cast<int>(across) * kPatch, static_cast<int>(widest) * kPatch)) {
      Tile& tile = tiles.emplace_back();
      tile.view = view;
      tile.level = level;
      tile.place = {columns.start, rows.start, columns.length, rows.length};
      tile.answers = {columns.answersFrom, rows.answersFrom, columns.answersFor, rows.answersFor};
      tile.pitch = tile.shownWidth = std::min(columns.length, view.width - columns.start);
      tile.shownHeight = std::min(rows.length, view.height - rows.start);
      if (!isPlainCut(view, level)) continue;
      const auto [x, y] = view.toLevel.origin;
      tile.pitch = level.width;
      tile.pixels = level.pixels + (static_cast<std::ptrdiff_t>(y) + rows.start) * level.width +
                    static_cast<int>(x) + columns.start;
    }
  }
}

Parts cutIntoStrips(const Tile* tiles, std::uint32_t count, int stride, const DeviceLimits& device,
                    std::uint32_t* firsts) {
  const auto number = [&](std::uint32_t stripHeight) {
    std::uint32_t strips = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      firsts[i] = strips;
      const Rect& place = tiles[i].place;
      strips +=
          stripsAcross(place.width / stride) * ((place.height / stride + stripHeight - 1) / stripHeight);
    }
    return strips;
  };
  const std::uint32_t even = number(1) / (kStripsPerMultiprocessor * device.multiprocessors) / 2 * 2;
  const std::uint32_t height = std::clamp(even, kLeastStripHeight, kMostStripHeight);
  return {nullptr, nullptr, count, number(height), static_cast<int>(height)};
}

}  // namespace chaoscrypt::cuda::faces
