#include <cstdio>
#include <cstdlib>
#include <numeric>

#include "chaoscrypt/error.hpp"
#include "kit/image_output.hpp"
#include "kit/program.hpp"
#include "program/arguments.hpp"
#include "report/progress.hpp"
#include "report/summary.hpp"
#include "shell/console.hpp"

namespace chaoscrypt::stress {
namespace {

std::vector<Target> gpuTargets(std::vector<int> gpus, const MemoryShare& memory, int workloads) {
  try {
    cuda::requireDevice();
  } catch (const Error& error) {
    throw Untestable(error.what());
  }
  const int count = cuda::deviceCount();
  if (gpus.empty()) {
    gpus.resize(count);
    std::iota(gpus.begin(), gpus.end(), 0);
  }
  std::vector<Target> targets;
  for (const int gpu : gpus) {
    if (gpu >= count) throw Untestable(cv::format("There is no GPU %d; the last one is %d.", gpu, count - 1));
    targets.push_back(gpuTarget(gpu, memory, workloads));
  }
  return targets;
}

Outcome test(const Arguments& arguments, std::optional<CsvLog>& log) try {
  Settings settings = arguments.settings;
  const auto workloads = static_cast<int>(settings.kinds.size());
  std::vector<Target> targets = arguments.onCpu ? std::vector{cpuTarget(arguments.memory, workloads)}
                                                : gpuTargets(arguments.gpus, arguments.memory, workloads);
  for (Target& target : targets)
    target.temperatureLimit = arguments.temperatureLimit.value_or(target.temperatureLimit);
  LiveLines lines;
  settings.interrupted = apps::wasInterrupted;
  settings.observe = [&](const std::vector<DeviceResult>& devices) {
    if (log) log->append(devices);
    lines.show(devices);
  };
  return runSession(targets, settings);
} catch (const Untestable& error) {
  Outcome outcome;
  outcome.obstacle = error.what();
  return outcome;
}

apps::Status run(const apps::Arguments& options) {
  const Arguments arguments = readArguments(options);
  if (!arguments.chart.empty()) kit::requireImagePath(arguments.chart);
  std::optional<CsvLog> log;
  if (!arguments.log.empty()) log.emplace(arguments.log);
  apps::deferInterrupts();

  const Outcome outcome = test(arguments, log);
  const apps::Status written = apps::reporting("", [&] {
    apps::print((arguments.json ? summaryJson : summaryText)(outcome));
    if (!arguments.chart.empty()) kit::writeImage(arguments.chart, summaryChart(outcome));
    if (log) log->requireWhole();
    return apps::Status::Done;
  });
  // A file that cannot be written does not hide a bad verdict.
  const apps::Status status =
      outcome.verdict() == Verdict::Passed ? written : static_cast<apps::Status>(outcome.verdict());
  if (outcome.stalled) std::_Exit(static_cast<int>(status));
  return status;
}

}  // namespace
}  // namespace chaoscrypt::stress

int main(int argc, char** argv) {
  using namespace chaoscrypt;
  apps::Command command = stress::describeCommand();
  command.run = stress::run;
  return kit::runSample("chaoscrypt-stress", command, argc, argv);
}
