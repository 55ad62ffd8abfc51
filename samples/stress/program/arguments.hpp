#pragma once

#include <optional>
#include <string>
#include <vector>

#include "session/session.hpp"
#include "shell/command.hpp"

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

/// All but what runs it.
apps::Command describeCommand();
Arguments readArguments(const apps::Arguments& options);

}  // namespace chaoscrypt::stress
