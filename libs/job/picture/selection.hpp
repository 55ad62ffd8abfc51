// Covers from what a person has marked: a mask's picture, or an editor's selection.
#pragma once

#include "job/picture/cover.hpp"

namespace chaoscrypt::job {

enum class MaskHides { Unsaid, Light, Dark };

/// What a picture marks. Throws BadArgument if that is nothing, or is ambiguous.
Region regionOfMask(ConstImageView mask, MaskHides hides);

/// A selection of separate rectangles spells nothing, and grows as typed ones do. Any other is a mask.
Cover coverOfSelection(const Region& selection);

}  // namespace chaoscrypt::job
