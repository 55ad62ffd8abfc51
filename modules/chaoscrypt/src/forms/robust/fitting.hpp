// Compresses the covered pixels into the room that they are given.
#pragma once

#include <cstddef>
#include <vector>

#include "chaoscrypt/bytes.hpp"
#include "forms/robust/tiling.hpp"

namespace chaoscrypt::robust {

/// The best payload of exactly `capacity` bytes that the search finds for these tiles of the source.
Bytes fitPayload(ConstImageView source, const std::vector<Tile>& tiles, std::size_t capacity, int threads);

/// In dB, over the region's colour samples, each weighted by its pixel's alpha; errors in alpha add to
/// theirs. Both have one format.
double psnr(ConstImageView a, ConstImageView b, const Region& region);

}  // namespace chaoscrypt::robust
