#include "session/outcome.hpp"

#include <algorithm>
#include <cmath>

namespace chaoscrypt::stress {

Verdict DeviceResult::verdict() const {
  const auto any = [this](auto test) { return std::any_of(workloads.begin(), workloads.end(), test); };
  if (any([](const WorkloadResult& each) { return each.errors() > 0; })) return Verdict::Failed;
  if (tooHot) return Verdict::TooHot;
  const auto untested = [](const WorkloadResult& each) { return each.frames == 0 || !each.obstacle.empty(); };
  return workloads.empty() || any(untested) ? Verdict::Untested : Verdict::Passed;
}

double DeviceResult::mean(double Reading::*quantity) const {
  constexpr double kSettled = 2;
  const double from = !moments.empty() && moments.back().seconds > kSettled ? kSettled : 0;
  double sum = 0;
  int count = 0;
  for (const Moment& moment : moments) {
    if (moment.seconds <= from || std::isnan(moment.reading.*quantity)) continue;
    sum += moment.reading.*quantity;
    ++count;
  }
  return count > 0 ? sum / count : kUnknown;
}

double DeviceResult::most(double Reading::*quantity) const {
  double value = kUnknown;
  for (const Moment& moment : moments) value = std::fmax(value, moment.reading.*quantity);
  return value;
}

std::vector<std::string> DeviceResult::throttleReasons() const {
  std::vector<std::string> seen;
  for (const Moment& moment : moments) {
    if (moment.seconds == 0 || !moment.reading.throttle) continue;
    for (const std::string& reason : *moment.reading.throttle) {
      if (std::count(seen.begin(), seen.end(), reason) == 0) seen.push_back(reason);
    }
  }
  return seen;
}

Verdict Outcome::verdict() const {
  for (const Verdict bad : {Verdict::Failed, Verdict::TooHot, Verdict::Untested}) {
    for (const DeviceResult& device : devices) {
      if (device.verdict() == bad) return bad;
    }
  }
  return devices.empty() ? Verdict::Untested : Verdict::Passed;
}

}  // namespace chaoscrypt::stress
