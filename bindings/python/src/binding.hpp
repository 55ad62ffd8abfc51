// What the parts of the extension share. It is private to the package, whose Python side shapes the
// arguments.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/error.hpp"
#include "chaoscrypt/image.hpp"

namespace chaoscrypt::python {

namespace nb = nanobind;
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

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

inline ByteSpan spanOf(const nb::bytes& bytes) {
  return {bytes.data(), bytes.size()};
}
inline nb::bytes bytesOf(ByteSpan span) {
  return nb::bytes(span.data, span.size);
}

/// An instance of its class in chaoscrypt.errors.
nb::object exceptionOf(const Error& error, const std::string& prefix = "");

void bindKeys(nb::module_& module);
void bindValues(nb::module_& module);
void bindCiphers(nb::module_& module);
void bindAnalysis(nb::module_& module);

}  // namespace chaoscrypt::python
