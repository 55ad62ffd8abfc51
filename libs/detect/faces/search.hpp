// The search for faces at several scales, over any back end.
#pragma once

#include "detect/faces/backend.hpp"
#include "detect/finder.hpp"

namespace chaoscrypt::detect {

/// The largest scale at which the search looks.
double firstScale(const FindSettings& settings);

/// What Finder::find gives, for the picture of this size that `pyramid` holds.
std::vector<Box> searchFaces(Pyramid& pyramid, int width, int height, const FindSettings& settings);

}  // namespace chaoscrypt::detect
