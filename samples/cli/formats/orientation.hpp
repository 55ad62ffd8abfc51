#pragma once

#include "chaoscrypt/envelope.hpp"
#include "chaoscrypt/image.hpp"

namespace chaoscrypt::cli {

/// Turns the pixels as a viewer would for this EXIF orientation, and makes the metadata say that they are
/// upright.
void turnUpright(Image& image, Attachments& metadata, int orientation);

}  // namespace chaoscrypt::cli
