#pragma once

#include <functional>
#include <vector>

#include "session/outcome.hpp"
#include "session/target.hpp"

namespace chaoscrypt::stress {

struct Settings {
  std::vector<Kind> kinds;  ///< They run at the same time.
  /// After the preparation. A run goes on until each workload has checked one whole frame.
  double seconds = 60;
  double interval = 1;   ///< Seconds between two readings.
  double patience = 60;  ///< Seconds without an answer, after which a device has hung.
  bool injectFault = false;
  bool stopOnError = false;
  std::function<bool()> interrupted = [] { return false; };
  /// Called once each device has a new moment.
  std::function<void(const std::vector<DeviceResult>&)> observe = [](const auto& /*devices*/) {};
};

/// Tests all targets at once.
Outcome runSession(const std::vector<Target>& targets, const Settings& settings);

}  // namespace chaoscrypt::stress
