#include "session/session.hpp"

#include <algorithm>
#include <cmath>
#include <list>
#include <optional>

#include "session/worker.hpp"

namespace chaoscrypt::stress {
namespace {

using Phase = Worker::Phase;

std::string missingFrom(const Reading& reading, const std::string& excuse) {
  const std::pair<bool, const char*> quantities[] = {{std::isnan(reading.load), "load"},
                                                     {std::isnan(reading.temperature), "temperature"},
                                                     {std::isnan(reading.power), "power"},
                                                     {std::isnan(reading.coreClock), "clocks"},
                                                     {!reading.throttle, "throttle reasons"}};
  std::string names;
  for (const auto& [missing, name] : quantities) {
    if (missing) names.append(names.empty() ? "" : ", ").append(name);
  }
  if (names.empty()) return "";
  return "no readings of " + names + ": " + excuse + "." +
         (std::isnan(reading.temperature) ? " The temperature limit cannot act." : "");
}

class Session {
 public:
  Session(const std::vector<Target>& targets, const Settings& settings)
      : targets_(targets), settings_(settings), framesBefore_(targets.size()) {
    for (const Target& target : targets)
      outcome_.devices.push_back({target.id, target.name, "", false, {}, {}});
  }

  Outcome run() {
    // Memory comes last, since it takes its share of what the others leave.
    prepare(false);
    prepare(true);
    if (settings_.interrupted()) {
      outcome_.ending = Ending::Interrupt;
    } else {
      outcome_.ending = watch();
    }
    for (Job& job : jobs_) job.worker.stop();
    waitFor([](Phase phase) { return phase == Phase::Ended; });
    collect();
    outcome_.stalled = any([](const Worker& worker) { return worker.stalled(); });
    return outcome_;
  }

 private:
  struct Job {
    Job(std::size_t index, Kind kind, const Target& target, bool injectFault)
        : device(index), worker(kind, target.prepare, injectFault) {}
    std::size_t device;
    Worker worker;
  };

  template <class Test>
  bool any(const Test& test) const {
    return std::any_of(jobs_.begin(), jobs_.end(), [&test](const Job& job) { return test(job.worker); });
  }

  /// A signal handler can wake no one, so the session polls.
  void pause() {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    for (Job& job : jobs_) job.worker.giveUpAfter(Seconds(settings_.patience));
  }

  void waitFor(bool (*reached)(Phase)) {
    while (any([reached](const Worker& worker) { return !reached(worker.phase()); })) pause();
  }

  void prepare(bool memory) {
    for (const Kind kind : settings_.kinds) {
      if ((kind == Kind::Memory) != memory) continue;
      for (std::size_t i = 0; i < targets_.size(); ++i)
        jobs_.emplace_back(i, kind, targets_[i], settings_.injectFault);
    }
    waitFor([](Phase phase) { return phase != Phase::Preparing; });
  }

  Ending watch() {
    if (measure(0)) return Ending::Temperature;
    for (Job& job : jobs_) job.worker.start();
    const Clock::time_point start = Clock::now();
    for (double due = settings_.interval;;) {
      pause();
      const double seconds = Seconds(Clock::now() - start).count();
      const std::optional<Ending> ending = endingAt(seconds);
      if (!ending && seconds < due) continue;
      if (measure(seconds)) return Ending::Temperature;
      if (ending) return *ending;
      due = (std::floor(seconds / settings_.interval) + 1) * settings_.interval;
    }
  }

  std::optional<Ending> endingAt(double seconds) const {
    const auto failed = [](const Worker& worker) { return worker.result().errors() > 0; };
    const auto runs = [](const Worker& worker) { return worker.phase() != Phase::Ended; };
    const auto owesFrame = [runs](const Worker& worker) {
      return runs(worker) && worker.result().frames == 0;
    };
    if (settings_.interrupted()) return Ending::Interrupt;
    if (settings_.stopOnError && any(failed)) return Ending::Error;
    if (!any(runs)) return Ending::NothingRuns;
    if (seconds >= settings_.seconds && !any(owesFrame)) return Ending::Time;
    return std::nullopt;
  }

  void collect() {
    for (DeviceResult& device : outcome_.devices) device.workloads.clear();
    for (const Job& job : jobs_) outcome_.devices[job.device].workloads.push_back(job.worker.result());
  }

  /// Returns whether a device is at its temperature limit.
  bool measure(double seconds) {
    collect();
    bool tooHot = false;
    for (std::size_t i = 0; i < targets_.size(); ++i) {
      DeviceResult& device = outcome_.devices[i];
      Moment moment{seconds, 0, 0, targets_[i].sensors.read()};
      std::uint64_t frames = 0;
      for (const WorkloadResult& workload : device.workloads) {
        frames += workload.frames;
        moment.errors += workload.errors();
      }
      if (seconds > 0)
        moment.framesPerSecond =
            static_cast<double>(frames - framesBefore_[i]) / (seconds - outcome_.seconds);
      framesBefore_[i] = frames;
      if (device.missing.empty()) device.missing = missingFrom(moment.reading, targets_[i].sensors.excuse);
      device.tooHot = moment.reading.temperature >= targets_[i].temperatureLimit;
      tooHot = tooHot || device.tooHot;
      device.moments.push_back(std::move(moment));
    }
    outcome_.seconds = seconds;
    settings_.observe(outcome_.devices);
    return tooHot;
  }

  const std::vector<Target>& targets_;
  const Settings& settings_;
  std::vector<std::uint64_t> framesBefore_;
  std::list<Job> jobs_;
  Outcome outcome_;
};

}  // namespace

Outcome runSession(const std::vector<Target>& targets, const Settings& settings) {
  return Session(targets, settings).run();
}

}  // namespace chaoscrypt::stress
