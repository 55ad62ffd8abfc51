// Gives each face one box, whose oval holds the head.
#pragma once

#include "detect/faces/second_look.hpp"
#include "detect/finder.hpp"

namespace chaoscrypt::detect {

/// For those that the settings let through, in the same order.
std::vector<Box> faceBoxes(const std::vector<Verdict>& verdicts, const Rect& whole,
                           const FindSettings& settings);

}  // namespace chaoscrypt::detect
