#include "sensors/processor.hpp"

#include <cmath>
#include <cstdlib>
#include <fstream>

namespace chaoscrypt::stress {
namespace {

namespace fs = std::filesystem;

/// The value of each line "key : value", one for each core.
std::vector<std::string> cpuinfo(const fs::path& root, const std::string& key) {
  std::vector<std::string> values;
  std::ifstream file(root / "proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    const std::size_t colon = line.find(": ");
    if (line.rfind(key, 0) == 0 && colon != std::string::npos) values.push_back(line.substr(colon + 2));
  }
  return values;
}

double meanClock(const fs::path& root) {
  const std::vector<std::string> clocks = cpuinfo(root, "cpu MHz");
  double sum = 0;
  for (const std::string& clock : clocks) sum += std::strtod(clock.c_str(), nullptr);
  return clocks.empty() ? kUnknown : sum / static_cast<double>(clocks.size());
}

double hottest(const fs::path& root) {
  double degrees = kUnknown;
  std::error_code error;
  for (const fs::directory_entry& chip : fs::directory_iterator(root / "sys/class/hwmon", error)) {
    std::string driver;
    std::ifstream(chip.path() / "name") >> driver;
    if (driver != "coretemp" && driver != "k10temp" && driver != "zenpower" && driver != "cpu_thermal")
      continue;
    for (const fs::directory_entry& file : fs::directory_iterator(chip, error)) {
      const std::string name = file.path().filename();
      if (name.rfind("temp", 0) != 0 || name.find("_input") == std::string::npos) continue;
      double millidegrees = 0;
      if (std::ifstream(file.path()) >> millidegrees) degrees = std::fmax(degrees, millidegrees / 1000);
    }
  }
  return degrees;
}

struct Ticks {
  double busy = 0;
  double all = 0;
};

Ticks ticksOf(const fs::path& root) {
  std::ifstream file(root / "proc/stat");
  std::string label;
  file >> label;
  Ticks ticks;
  // User, nice, system, idle, waiting, two kinds of interrupt, stolen.
  for (const bool busy : {true, true, true, false, false, true, true, false}) {
    double count = 0;
    file >> count;
    ticks = {ticks.busy + (busy ? count : 0), ticks.all + count};
  }
  return ticks;
}

}  // namespace

std::string processorName(const fs::path& root) {
  const std::vector<std::string> names = cpuinfo(root, "model name");
  return names.empty() ? "processor" : names[0];
}

Sensors processorSensors(const fs::path& root) {
  const auto read = [root, before = ticksOf(root), load = 0.0]() mutable {
    const Ticks now = ticksOf(root);
    // Two readings can fall within one tick.
    if (now.all > before.all) load = 100 * (now.busy - before.busy) / (now.all - before.all);
    before = now;
    Reading reading;
    reading.load = now.all > 0 ? load : kUnknown;
    reading.temperature = hottest(root);
    reading.coreClock = meanClock(root);
    return reading;
  };
  return {read, "they are not available for this CPU"};
}

}  // namespace chaoscrypt::stress
