// Gives each face one box, whose oval holds the head.
#pragma once

#include "detect/faces/looks.hpp"
#include "detect/finder.hpp"

namespace chaoscrypt::detect {

/// For those of the judged things that the settings let through, the best first.
std::vector<Box> faceBoxes(std::vector<Sighting> things, const Rect& whole, const FindSettings& settings);

}  // namespace chaoscrypt::detect
