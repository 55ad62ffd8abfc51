// Recognises the ellipses that a person has drawn, in a selection that keeps only their pixels.
#pragma once

#include <vector>

#include "chaoscrypt/region.hpp"

namespace chaoscrypt::job {

/// The bounds of upright ovals that hold those pixels. They may be feathered, overlap each other or what is
/// `known`, and reach outside the picture. A connected part of the selection gives none unless they and
/// `known` account for all of it. Nor do dots and flat ellipses, which can be text or be drawn around some.
std::vector<Rect> ellipsesIn(const Region& selection, const Region& known);

}  // namespace chaoscrypt::job
