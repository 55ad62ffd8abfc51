// Cuts a region into the pictures that are compressed.
#pragma once

#include <cstdint>
#include <vector>

#include "chaoscrypt/region.hpp"

namespace chaoscrypt::robust {

/// A rectangle that is compressed as one picture, and the covered rectangles inside it.
struct Tile {
  Rect bounds;
  std::vector<Rect> covered;
};

/// Disjoint tiles that hold a region of cells, and little else.
std::vector<Tile> cutIntoTiles(const Region& region);

/// The payload's least size: it follows from the tiles' outlines and RobustOptions::quality alone.
std::uint64_t payloadAllowance(const std::vector<Tile>& tiles, int quality);

}  // namespace chaoscrypt::robust
