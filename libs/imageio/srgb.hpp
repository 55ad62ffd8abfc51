// Brings any picture to the 8-bit sRGB that every screen and site shows alike.
#pragma once

#include "chaoscrypt/envelope.hpp"
#include "chaoscrypt/region.hpp"

namespace chaoscrypt::imageio {

/// Gray or RGB, with the source's alpha. It follows the profile or colour codes in `metadata`, and tone-maps
/// HDR. Measurements, which have no white, are stretched over the range of those outside `hidden`, so no
/// pixel of the result depends on a hidden one but its own.
Image toSrgb(Image source, const Attachments& metadata, const Region& hidden, int threads);

/// The same without taking the source. Empty if that is 8-bit sRGB already.
Image convertedToSrgb(ConstImageView source, const Attachments& metadata, const Region& hidden, int threads);

/// What those make of every 8-bit RGB colour, as DevicePicture::mapColours() takes it.
Image srgbTable(const Attachments& metadata);

}  // namespace chaoscrypt::imageio
