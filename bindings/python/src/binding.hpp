// What the parts of chaoscrypt._core share. It is private to the package, whose Python side shapes the
// arguments.
#pragma once

#include <nanobind/ndarray.h>

#include "chaoscrypt/image.hpp"
#include "shared/shared.hpp"

namespace chaoscrypt::python {

/// (height, width, channels), or a stack of those, whose rows are dense.
using Array = nb::ndarray<nb::ro>;
/// An array with the format's sample and layout codes, since NumPy cannot name bfloat16.
using Pixels = std::tuple<Array, int, int>;

/// Each image of the array. The Python side has made sure that an array for results is writable.
std::vector<ImageView> viewsOf(const Pixels& pixels);
inline ImageView viewOf(const Pixels& pixels) {
  return viewsOf(pixels).at(0);
}

/// A NumPy array of shape (height, width, bytes of a pixel) that owns the image.
nb::object arrayOf(Image image);

void bindKeys(nb::module_& module);
void bindValues(nb::module_& module);
void bindCiphers(nb::module_& module);
void bindAnalysis(nb::module_& module);

}  // namespace chaoscrypt::python
