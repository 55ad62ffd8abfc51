#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/scene.hpp"
#include "program/back_end.hpp"

namespace chaoscrypt::boids {

/// The command line, checked.
struct Request {
  Scene scene;
  /// One for a run. A search tries all that the command line leaves open.
  std::vector<BackEnd> backEnds;
  bool json = false;

  std::int64_t steps = 500;
  int stepsPerFrame = 1;
  View view{1920, 1080};
  bool draws = false;
  bool window = false;
  std::string output;

  bool searches = false;
  std::string chart;
};

/// Empty once it has printed the help or the version. Bad input throws a kit::Failure.
std::optional<Request> readCommandLine(int argc, const char* const* argv);

}  // namespace chaoscrypt::boids
