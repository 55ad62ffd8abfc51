#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace chaoscrypt::stress {

inline constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

struct Reading {
  double load = kUnknown;         ///< Percent.
  double temperature = kUnknown;  ///< Degrees Celsius.
  double power = kUnknown;        ///< Watts.
  double powerLimit = kUnknown;
  double coreClock = kUnknown;  ///< MHz.
  double memoryClock = kUnknown;
  /// Why the clocks are held down.
  std::optional<std::vector<std::string>> throttle;
};

struct Sensors {
  std::function<Reading()> read = [] { return Reading{}; };
  /// What to tell the user about any reading that is missing.
  std::string excuse;
};

}  // namespace chaoscrypt::stress
