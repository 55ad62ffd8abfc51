// What a person has marked in a mask's picture.
#pragma once

#include "chaoscrypt/error.hpp"
#include "chaoscrypt/region.hpp"

namespace chaoscrypt::job {

enum class MaskHides { Unsaid, Light, Dark };

/// What a picture marks. Throws BadArgument if that is nothing, or is ambiguous.
Region regionOfMask(ConstImageView mask, MaskHides hides);

}  // namespace chaoscrypt::job
