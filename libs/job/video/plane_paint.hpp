// Paints one plane of a frame, with its ovals drawn faster than paint() draws them.
#pragma once

#include "chaoscrypt/paint.hpp"

namespace chaoscrypt::job::video {

/// As paint(), for 8-bit gray. The inside of an oval changes so slowly that only every few pixels of a row
/// are computed, which is three times as fast for a large face, and differs by a level or two.
void paintPlane(ImageView plane, const Region& region, const PaintOptions& options);

}  // namespace chaoscrypt::job::video
