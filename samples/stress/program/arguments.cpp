#include "program/arguments.hpp"

#include <set>
#include <sstream>

#include "kit/program.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::stress {
namespace {

constexpr const char* kUsage =
    R"(Loads every GPU, or the CPU, and compares each result with a value that the CPU worked out.

Exit status: 0 passed, 2 usage, 3 wrong results or a device error, 4 a device or workload could not be
tested, 5 stopped at the temperature limit; 1 if a file cannot be written and nothing else is wrong.)";

constexpr const char* kExamples =
    R"(  chaoscrypt-stress --seconds 600 --stop-on-error --log run.csv --chart run.png
  chaoscrypt-stress --seconds 5 --device 0 --workload memory --inject-fault
)";

std::set<std::string> commaSeparated(const std::string& text) {
  std::set<std::string> words;
  std::istringstream stream(text + ",");
  for (std::string word; std::getline(stream, word, ',');) words.insert(word);
  return words;
}

[[noreturn]] void refuse(const std::string& expected, const std::string& text) {
  throw apps::Failure(apps::Status::Usage, expected + ", not '" + text + "'. See --help.");
}

std::vector<Kind> kindsIn(const std::string& text) {
  std::set<std::string> words = commaSeparated(text);
  std::vector<Kind> kinds;
  for (const Kind kind : kKinds) {
    if (words.erase(nameOf(kind)) > 0 || text == "mixed") kinds.push_back(kind);
  }
  if (!words.empty() && text != "mixed")
    refuse("--workload takes mixed, or any of mandelbrot,cipher,memory,tensor", text);
  return kinds;
}

/// -1 unless `text` is digits alone.
int wholeNumber(const std::string& text) {
  const bool digits =
      !text.empty() && text.size() <= 9 && text.find_first_not_of("0123456789") == std::string::npos;
  return digits ? std::stoi(text) : -1;
}

std::vector<int> gpusIn(const std::string& text) {
  std::set<int> gpus;
  for (const std::string& word : commaSeparated(text)) gpus.insert(wholeNumber(word));
  if (gpus.count(-1) > 0) refuse("--device takes cpu, all, or numbers of GPUs such as 0 or 0,2", text);
  return {gpus.begin(), gpus.end()};
}

MemoryShare shareIn(const std::string& text) {
  const int number = wholeNumber(text.substr(0, text.size() - 1));
  MemoryShare share;
  if (text.back() == '%' && number >= 1 && number <= 99) {
    share.percent = number;
  } else if ((text.back() == 'M' || text.back() == 'G') && number >= 1) {
    share.bytes = static_cast<std::size_t>(number) << (text.back() == 'M' ? 20 : 30);
  } else {
    refuse("--memory takes 1% to 99%, or a size such as 512M or 8G", text);
  }
  return share;
}

}  // namespace

apps::Command describeCommand() {
  return {
      "",
      kUsage,
      "[OPTION]...",
      {{"seconds", "X", "How long to run (60)."},
       {"device", "WHICH", "One of all (every GPU, the default), cpu, or GPUs such as 0,2."},
       {"workload", "NAME",
        "One of mandelbrot, cipher, memory, tensor, several with commas, or all four at once: mixed "
        "(default)."},
       {"memory", "SIZE", "What the memory workload takes: a share of the free memory (90%), or 512M, 8G."},
       {"max-temperature", "X", "Stop at this many degrees Celsius (90; for the CPU 100)."},
       {"stop-on-error", nullptr, "Stop at the first error."},
       {"inject-fault", nullptr, "Flip one bit in each workload's data, to see it found."},
       {"interval", "X", "Seconds between two readings (1)."},
       {"json", nullptr, "Print the summary as JSON."},
       {"log", "FILE", "Write the readings as CSV."},
       {"chart", "FILE", "Draw the readings, into a .png."}},
      kExamples,
      nullptr,
      false};
}

Arguments readArguments(const apps::Arguments& options) {
  Arguments arguments;
  Settings& settings = arguments.settings;
  options.read("seconds", settings.seconds, 0.01, 1e7);
  options.read("interval", settings.interval, 0.05, 10);
  settings.stopOnError = options.has("stop-on-error");
  settings.injectFault = options.has("inject-fault");
  settings.kinds = kindsIn(options.has("workload") ? options.text("workload") : "mixed");
  const std::string device = options.has("device") ? options.text("device") : "all";
  arguments.onCpu = device == "cpu";
  if (device != "cpu" && device != "all") arguments.gpus = gpusIn(device);
  if (options.has("memory")) arguments.memory = shareIn(options.text("memory"));
  arguments.temperatureLimit = options.real("max-temperature", 1, 150);
  arguments.json = options.has("json");
  arguments.log = options.text("log");
  arguments.chart = options.text("chart");
  return arguments;
}

}  // namespace chaoscrypt::stress
