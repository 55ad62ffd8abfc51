#include "program/largest_crowd.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#include "chart/chart.hpp"
#include "kit/image_output.hpp"
#include "program/search.hpp"
#include "program/stopwatch.hpp"
#include "shell/console.hpp"
#include "shell/json.hpp"

namespace chaoscrypt::boids {
namespace {

constexpr double kBudgetMs = 1000.0 / 25;

struct Row {
  BackEnd backEnd;
  Search search;

  std::string name() const {
    return (backEnd.device == Device::Cpu ? "CPU " : "GPU ") + backEnd.methodName();
  }
  double msPerStep() const { return search.largest == 0 ? NAN : search.trials.at(search.largest); }
};

/// The median of a few steps from the random start. The first, which sorts from no order at all, is left out.
double timeStep(const BackEnd& backEnd, Scene scene, std::uint32_t agents) {
  scene.agents = agents;
  std::unique_ptr<Simulation> simulation;
  try {
    simulation = backEnd.simulate(makeWorld(scene));
  } catch (const Error& error) {
    if (error.code() != ErrorCode::LimitExceeded) throw;
    std::fprintf(stderr,
                 "chaoscrypt-boids: %u agents do not fit in memory, so the search stays below that.\n",
                 agents);
    return INFINITY;
  }
  simulation->step();
  std::array<double, 7> times{};
  for (double& time : times) {
    const Stopwatch stopwatch;
    simulation->step();
    time = stopwatch.milliseconds();
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

void printTable(const std::vector<Row>& rows) {
  std::printf("The largest crowd at 25 steps a second\n%-14s %12s %10s  %s\n", "", "agents", "ms a step",
              "hardware");
  for (const Row& row : rows) {
    std::printf("%-14s %12u %10.1f  %s\n", row.name().c_str(), row.search.largest, row.msPerStep(),
                row.backEnd.hardware().c_str());
  }
}

void printJson(const std::vector<Row>& rows) {
  std::vector<apps::Json> items;
  for (const Row& row : rows) {
    std::vector<apps::Json> trials;
    trials.reserve(row.search.trials.size());
    for (const auto& [agents, milliseconds] : row.search.trials) {
      trials.push_back(apps::Json::object({{"agents", agents}, {"ms_per_step", milliseconds}}));
    }
    items.push_back(apps::Json::object({{"device", row.backEnd.deviceName()},
                                        {"method", row.backEnd.methodName()},
                                        {"hardware", row.backEnd.hardware()},
                                        {"agents", row.search.largest},
                                        {"ms_per_step", row.msPerStep()},
                                        {"trials", trials}}));
  }
  apps::print(apps::jsonLine(items));
}

std::string withCommas(std::uint32_t number) {
  std::string text = std::to_string(number);
  for (auto at = static_cast<int>(text.size()) - 3; at > 0; at -= 3) text.insert(at, ",");
  return text;
}

Image drawChart(const std::vector<Row>& rows) {
  chart::Chart chart{"The largest crowd at 25 steps a second", {"agents", true}, {"ms a step", true}, {}};
  std::uint32_t least = kMaxAgents;
  std::uint32_t most = 0;
  for (const Row& row : rows) {
    chart::Series& series = chart.series.emplace_back();
    series.name = row.name() + ": " + withCommas(row.search.largest);
    for (const auto& [agents, milliseconds] : row.search.trials)
      series.points.emplace_back(agents, milliseconds);
    least = std::min(least, row.search.trials.begin()->first);
    most = std::max(most, row.search.trials.rbegin()->first);
  }
  chart.series.push_back({"40 ms", {chart::Point(least, kBudgetMs), chart::Point(most, kBudgetMs)}});
  return chart::drawCharts({chart}, 960, 480);
}

}  // namespace

void reportLargestCrowds(const Request& request) {
  if (!request.chart.empty()) kit::requireImagePath(request.chart);
  std::vector<Row> rows;
  for (const BackEnd& backEnd : request.backEnds) {
    const auto msPerStep = [&](std::uint32_t agents) { return timeStep(backEnd, request.scene, agents); };
    rows.push_back({backEnd, findLargestCrowd(msPerStep, kBudgetMs)});
  }
  (request.json ? printJson : printTable)(rows);
  if (!request.chart.empty()) kit::writeImage(request.chart, drawChart(rows));
}

}  // namespace chaoscrypt::boids
