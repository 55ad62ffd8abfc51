#include "report/summary.hpp"

#include <opencv2/core.hpp>
#include "chart/chart.hpp"
#include "report/wording.hpp"
#include "shell/json.hpp"

namespace chaoscrypt::stress {
namespace {

using apps::Json;

const char* nameOf(Verdict verdict) {
  if (verdict == Verdict::Passed) return "passed";
  if (verdict == Verdict::Failed) return "failed";
  return verdict == Verdict::TooHot ? "too hot" : "untested";
}

struct EndingWords {
  const char* name;
  const char* sentence;
};

EndingWords wordsFor(Ending ending) {
  constexpr EndingWords kWords[] = {{"time", "The time was up."},
                                    {"interrupt", "The run was interrupted."},
                                    {"error", "The run stopped at the first error."},
                                    {"temperature", "The run stopped at the temperature limit."},
                                    {"nothing runs", "No workload could run on."}};
  return kWords[static_cast<int>(ending)];
}

std::string textOf(const WorkloadResult& workload) {
  std::string text =
      cv::format("  %-10s  %s frames, %s wrong values", nameOf(workload.kind),
                 std::to_string(workload.frames).c_str(), std::to_string(workload.wrong).c_str());
  if (const auto [taken, tested] = workload.coverage; taken > 0)
    text += cv::format(", over %zu of %zu MiB", tested >> 20, taken >> 20);
  if (!workload.deviceError.empty()) text += "; device error: " + workload.deviceError;
  if (!workload.obstacle.empty()) text += "; not tested: " + workload.obstacle;
  return text + "\n";
}

std::string textOf(const DeviceResult& device) {
  std::string text = device.id + ", " + device.name + ": " + nameOf(device.verdict()) + "\n";
  for (const WorkloadResult& workload : device.workloads) text += textOf(workload);
  const auto add = [&text](const char* name, double value, const std::string& rest) {
    if (!std::isnan(value)) text += cv::format("  %-10s  %.1f%s\n", name, value, rest.c_str());
  };
  add("load", device.mean(&Reading::load), "% on average");
  add("power", device.mean(&Reading::power),
      " W on average, of " + decimal(device.most(&Reading::powerLimit), 0) + " W");
  add("heat", device.most(&Reading::temperature), " C at most");
  add("clock", device.mean(&Reading::coreClock), " MHz on average");
  if (!device.throttleReasons().empty()) text += "  throttle    " + listOf(device.throttleReasons()) + "\n";
  return text + (device.missing.empty() ? "" : "  " + device.missing + "\n");
}

Json textOrNull(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

Json jsonOf(const DeviceResult& device) {
  std::vector<Json> workloads;
  workloads.reserve(device.workloads.size());
  for (const WorkloadResult& workload : device.workloads) {
    workloads.push_back(Json::object({{"name", nameOf(workload.kind)},
                                      {"frames", workload.frames},
                                      {"wrong", workload.wrong},
                                      {"tested_bytes", workload.coverage.testedBytes},
                                      {"taken_bytes", workload.coverage.takenBytes},
                                      {"device_error", textOrNull(workload.deviceError)},
                                      {"obstacle", textOrNull(workload.obstacle)}}));
  }
  return Json::object({{"id", device.id},
                       {"name", device.name},
                       {"verdict", nameOf(device.verdict())},
                       {"workloads", workloads},
                       {"mean_load_percent", device.mean(&Reading::load)},
                       {"mean_power_w", device.mean(&Reading::power)},
                       {"max_power_w", device.most(&Reading::power)},
                       {"power_limit_w", device.most(&Reading::powerLimit)},
                       {"max_temperature_c", device.most(&Reading::temperature)},
                       {"mean_core_mhz", device.mean(&Reading::coreClock)},
                       {"throttle", device.throttleReasons()},
                       {"missing", textOrNull(device.missing)}});
}

struct Panel {
  const char* unit;
  double (*value)(const Moment&);
};

}  // namespace

std::string summaryText(const Outcome& outcome) {
  std::string text;
  for (const DeviceResult& device : outcome.devices) text += textOf(device);
  const std::string cause = outcome.devices.empty() ? outcome.obstacle : wordsFor(outcome.ending).sentence;
  return text + cv::format("Verdict: %s, after %.1f s. ", nameOf(outcome.verdict()), outcome.seconds) +
         cause + "\n";
}

std::string summaryJson(const Outcome& outcome) {
  std::vector<Json> devices;
  devices.reserve(outcome.devices.size());
  for (const DeviceResult& device : outcome.devices) devices.push_back(jsonOf(device));
  const Json summary = Json::object({{"verdict", nameOf(outcome.verdict())},
                                     {"status", static_cast<int>(outcome.verdict())},
                                     {"seconds", outcome.seconds},
                                     {"ending", wordsFor(outcome.ending).name},
                                     {"obstacle", textOrNull(outcome.obstacle)},
                                     {"devices", devices}});
  return apps::jsonLine(summary);
}

Image summaryChart(const Outcome& outcome) {
  const Panel panels[] = {{"Power, W", [](const Moment& at) { return at.reading.power; }},
                          {"Load, %", [](const Moment& at) { return at.reading.load; }},
                          {"Temperature, C", [](const Moment& at) { return at.reading.temperature; }},
                          {"Clock, MHz", [](const Moment& at) { return at.reading.coreClock; }},
                          {"Frames a second", [](const Moment& at) { return at.framesPerSecond; }},
                          {"Errors", [](const Moment& at) { return static_cast<double>(at.errors); }}};
  std::vector<chart::Chart> charts;
  for (const Panel& panel : panels) {
    chart::Chart chart{"", {"Seconds"}, {panel.unit}, {}};
    for (const DeviceResult& device : outcome.devices) {
      chart::Series series{device.id, {}};
      for (const Moment& moment : device.moments) {
        if (!std::isnan(panel.value(moment))) series.points.emplace_back(moment.seconds, panel.value(moment));
      }
      if (!series.points.empty()) chart.series.push_back(std::move(series));
    }
    // The last panel stays in any case, so that there is a picture.
    if (!chart.series.empty() || &panel == std::end(panels) - 1) charts.push_back(std::move(chart));
  }
  charts[0].title =
      (outcome.devices.size() == 1 ? outcome.devices[0].name + ": " : "") + nameOf(outcome.verdict());
  // The legend takes 22 pixels a device.
  return chart::drawCharts(charts, 960, std::max(220, 80 + 22 * static_cast<int>(outcome.devices.size())));
}

}  // namespace chaoscrypt::stress
