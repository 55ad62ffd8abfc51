#pragma once

#include "program/arguments.hpp"

namespace chaoscrypt::mandelbrot {

void writePicture(const Arguments& arguments);
void writeTour(const Arguments& arguments);
/// Shows the view, or the tour, in a window.
void explore(const Arguments& arguments);
void benchmark(bool onGpu);

}  // namespace chaoscrypt::mandelbrot
