// The one photo that a worker holds.
#pragma once

#include "job/picture/cover.hpp"
#include "values.hpp"

namespace chaoscrypt::web {

const job::Source& photo();
/// Its pixels in 8-bit sRGB.
ConstImageView photoAsShown();
std::string digestOfPhoto();
/// The worker then holds none.
job::Source takePhoto();

/// For the boxes and the form of a Choice.
job::Covering coveringOfPhoto(const val& choice, job::Notices& notices);
Form formOf(const val& choice);
PaintStyle paintOf(const val& choice);

}  // namespace chaoscrypt::web
