#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "mandelbrot/tour.hpp"

namespace chaoscrypt::mandelbrot {

enum class Mode { Picture, Tour, Benchmark };

struct Arguments {
  Mode mode = Mode::Picture;
  View view;
  TourPlan plan;
  bool onGpu = false;
  std::string output;       ///< Empty for a window.
  std::int64_t frames = 0;  ///< 0 is one round into a file, or no end in a window.
  double framesPerSecond = 30;
};

/// None after --help or --version.
std::optional<Arguments> readArguments(int argc, const char* const* argv);

}  // namespace chaoscrypt::mandelbrot
