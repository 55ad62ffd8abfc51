// The search for faces, over any back end: a sweep at several scales, and a second look at what it finds.
#pragma once

#include "detect/faces/backend.hpp"
#include "detect/finder.hpp"

namespace chaoscrypt::detect {

/// The largest scale at which the search looks.
double firstScale(const Scene& scene, const FindSettings& settings);

/// What Finder::findInEach gives.
std::vector<std::vector<Box>> searchFaces(const FaceBackend& backend, const std::vector<Scene>& scenes,
                                          const FindSettings& settings);

}  // namespace chaoscrypt::detect
