#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/scene.hpp"
#include "program/back_end.hpp"
#include "shell/command.hpp"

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

/// All but what runs it.
apps::Command describeCommand();
Request requestFrom(const apps::Arguments& options);

}  // namespace chaoscrypt::boids
