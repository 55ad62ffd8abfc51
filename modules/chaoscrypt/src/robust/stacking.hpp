#pragma once

#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/region.hpp"

namespace chaoscrypt::robust {

/// Throws BadArgument if covering `region` with loss would destroy a layer that the source already has.
void requireLayersSurvive(ConstImageView source, const Region& region, int threads);

}  // namespace chaoscrypt::robust
