#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <numeric>

#include "chaoscrypt/error.hpp"
#include "kit/image_output.hpp"
#include "kit/program.hpp"
#include "program/arguments.hpp"
#include "report/progress.hpp"
#include "report/summary.hpp"

namespace chaoscrypt::stress {
namespace {

constexpr const char* kName = "chaoscrypt-stress";

/// The handler may run on any thread.
std::atomic<bool> interrupted{false};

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
  settings.interrupted = [] { return interrupted.load(); };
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

int run(const Arguments& arguments) {
  if (!arguments.chart.empty()) kit::requireImagePath(arguments.chart);
  std::optional<CsvLog> log;
  if (!arguments.log.empty()) log.emplace(arguments.log);
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = true; });
  // Ctrl-C ends the rest of a pipeline too, and the verdict must still be given.
  std::signal(SIGPIPE, SIG_IGN);

  const Outcome outcome = test(arguments, log);
  const int written = kit::runProgram(kName, [&] {
    std::fputs((arguments.json ? summaryJson : summaryText)(outcome).c_str(), stdout);
    std::fflush(stdout);
    if (!arguments.chart.empty()) kit::writeImage(arguments.chart, summaryChart(outcome));
    if (log) log->requireWhole();
    return 0;
  });
  // A file that cannot be written does not hide a bad verdict.
  const int status = outcome.verdict() == Verdict::Passed ? written : static_cast<int>(outcome.verdict());
  if (outcome.stalled) std::_Exit(status);
  std::clearerr(stdout);
  return status;
}

}  // namespace
}  // namespace chaoscrypt::stress

int main(int argc, char** argv) {
  using namespace chaoscrypt;
  return kit::runProgram(stress::kName, [&] {
    const std::optional<stress::Arguments> arguments = stress::readArguments(argc, argv);
    return arguments ? stress::run(*arguments) : 0;
  });
}
