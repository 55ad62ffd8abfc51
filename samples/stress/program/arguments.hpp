#pragma once

#include <optional>
#include <string>
#include <vector>

#include "session/session.hpp"

namespace chaoscrypt::stress {

struct Arguments {
  Settings settings;
  bool onCpu = false;
  std::vector<int> gpus;  ///< Empty for all.
  MemoryShare memory;
  std::optional<double> temperatureLimit;
  bool json = false;
  std::string log;
  std::string chart;
};

/// None after --help or --version.
std::optional<Arguments> readArguments(int argc, const char* const* argv);

}  // namespace chaoscrypt::stress
