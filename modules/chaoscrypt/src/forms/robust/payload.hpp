#pragma once

#include <vector>

#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/region.hpp"

/// What the robust form encrypts: a list of compressed tiles, and zeros up to the full capacity.
namespace chaoscrypt::robust {

struct StoredTile {
  Rect bounds;
  Bytes webp;
};

/// Without the zeros.
Bytes encodePayload(const std::vector<StoredTile>& tiles);

/// Sets the covered pixels of `picture` from a payload, which a hostile sender may have made. Those that no
/// tile holds become zeros.
void pastePayload(ByteSpan payload, const Region& region, ImageView picture, int threads);

}  // namespace chaoscrypt::robust
