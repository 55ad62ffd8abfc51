#pragma once

#include "chaoscrypt/region.hpp"
#include "robust/geometry.hpp"

namespace chaoscrypt::robust {

/// Makes the cipher image: the source's uncovered pixels, the stripe and the three streams.
Image drawCarrier(ConstImageView source, const Geometry& geometry, const Region& region, ByteSpan table,
                  ByteSpan body, int threads);

/// Draws both copies of the trailer.
void drawTrailer(ByteSpan record, ImageView cipher);

}  // namespace chaoscrypt::robust
