#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "mandelbrot/tour.hpp"
#include "shell/command.hpp"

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

/// All but what runs it.
apps::Command describeCommand();
Arguments readArguments(const apps::Arguments& options);

}  // namespace chaoscrypt::mandelbrot
