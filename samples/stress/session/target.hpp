#pragma once

#include <functional>
#include <memory>
#include <string>

#include "sensors/reading.hpp"
#include "workloads/workload.hpp"

namespace chaoscrypt::stress {

/// A device to test.
struct Target {
  std::string id;
  std::string name;
  /// Called on the thread that will run the workload.
  std::function<std::unique_ptr<Workload>(Kind)> prepare;
  Sensors sensors;
  double temperatureLimit = 0;  ///< Degrees Celsius.
};

/// The cores are shared out among `workloads`.
Target cpuTarget(const MemoryShare& share, int workloads);
/// A card that cannot even give its name still makes a target, whose workloads then report the error.
Target gpuTarget(int device, const MemoryShare& share, int workloads);

}  // namespace chaoscrypt::stress
