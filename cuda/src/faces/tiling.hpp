// Cuts views into tiles, and tiles into strips. These are pure functions, which need no GPU.
#pragma once

#include <vector>

#include "faces/layout.hpp"

namespace chaoscrypt::cuda::faces {

/// No cell depends on a pixel that is further from its patch. Tiles overlap by this much on each side, and so
/// give the very numbers that the whole view would.
inline constexpr int kReach = 7 * kPatch;
/// A smaller tile would be mostly overlap.
inline constexpr std::uint32_t kLeastBatchPatches = 32 * 32;

inline std::uint32_t patchesOf(const Tile& tile) {
  return patchesAlong(tile.place.width) * patchesAlong(tile.place.height);
}

/// Appends tiles of at most `mostPatches`. Those that have to be drawn have no `pixels` yet.
void cutIntoTiles(const detect::View& view, const Level& level, std::uint32_t mostPatches,
                  std::vector<Tile>& tiles);

/// Numbers the strips of these tiles, with a height that keeps the card busy, and writes each tile's first
/// number to `firsts`. The caller sets the result's pointers.
Parts cutIntoStrips(const Tile* tiles, std::uint32_t count, int stride, const DeviceLimits& device,
                    std::uint32_t* firsts);

}  // namespace chaoscrypt::cuda::faces
