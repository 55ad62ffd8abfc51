// Which boxes a rectangle keeps visible, in pictures and in video.
#pragma once

#include "detect/box.hpp"

namespace chaoscrypt::job {

/// Whether a person who drew `kept` meant this box, and not a neighbour of it.
inline bool isMeant(const detect::Box& box, const Rect& kept) {
  return detect::shareWithin(box.rect, kept) >= 0.75 ||
         (detect::shareWithin(kept, box.rect) >= 0.75 && detect::overlapOf(box.rect, kept) >= 0.4);
}

}  // namespace chaoscrypt::job
