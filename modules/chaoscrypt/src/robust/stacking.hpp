#pragma once

#include "chaoscrypt/region.hpp"

namespace chaoscrypt::robust {

/// The footers that an image has, of either form, by what the outer one says.
int countAllLayers(ConstImageView image);

/// Throws BadArgument if covering `region` with loss would destroy a layer that the source already has.
void requireLayersSurvive(ConstImageView source, const Region& region, int threads);

}  // namespace chaoscrypt::robust
