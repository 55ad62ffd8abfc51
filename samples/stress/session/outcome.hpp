#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sensors/reading.hpp"
#include "workloads/workload.hpp"

namespace chaoscrypt::stress {

/// The values are the exit statuses.
enum class Verdict { Passed = 0, Failed = 3, Untested = 4, TooHot = 5 };

enum class Ending { Time, Interrupt, Error, Temperature, NothingRuns };

struct WorkloadResult {
  Kind kind = Kind::Mandelbrot;
  std::uint64_t frames = 0;
  std::uint64_t wrong = 0;
  Coverage coverage;
  std::string deviceError;
  std::string obstacle;  ///< Why it could not run on a device that may be sound.

  std::uint64_t errors() const { return wrong + (deviceError.empty() ? 0 : 1); }
};

struct Moment {
  double seconds = 0;
  double framesPerSecond = 0;  ///< Since the moment before.
  std::uint64_t errors = 0;    ///< Since the start.
  Reading reading;
};

struct DeviceResult {
  std::string id;  ///< "cpu", or "gpu0" and so on.
  std::string name;
  std::string missing;  ///< A sentence on the readings that it lacks, if any.
  bool tooHot = false;
  std::vector<WorkloadResult> workloads;
  std::vector<Moment> moments;

  /// It passes only if every workload checked a whole frame and found nothing wrong.
  Verdict verdict() const;
  /// These two are NaN without readings. The mean leaves out the first two seconds of a longer run, since
  /// NVML's own averages still hold the idle card then.
  double mean(double Reading::*quantity) const;
  double most(double Reading::*quantity) const;
  /// Each reason seen under load, once.
  std::vector<std::string> throttleReasons() const;
};

struct Outcome {
  std::vector<DeviceResult> devices;
  double seconds = 0;
  Ending ending = Ending::NothingRuns;
  std::string obstacle;  ///< Why there are no devices.
  /// A thread still waits for a device, so the process must end without its destructors.
  bool stalled = false;

  /// The worst of the devices': wrong results, then heat, then a gap in the test.
  Verdict verdict() const;
};

}  // namespace chaoscrypt::stress
