#include "report.hpp"

#include <omp.h>
#include <openssl/crypto.h>

#include <algorithm>
#include <cstdio>
#include <fstream>

#include "chaoscrypt/cpu.hpp"
#include "chaoscrypt/cuda/device.hpp"
#include "kit/program.hpp"
#include "shell/console.hpp"
#include "shell/json.hpp"

namespace chaoscrypt::bench {
namespace {

using apps::Json;

std::string processorName() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.rfind("model name", 0) == 0) return line.substr(std::min(line.find(':') + 2, line.size()));
  }
  return "unknown";
}

}  // namespace

Report::Report(bool json) : json_(json) {
  const std::string cpu = processorName();
  const std::string unit = vectorUnitName(VectorUnit::Best);
  const std::string gpu = cuda::haveGpu() ? cuda::deviceName(cuda::currentDevice()) : "none";
  const char* const openssl = OpenSSL_version(OPENSSL_VERSION_STRING);
  const Json hardware{{"cpu", cpu},
                      {"threads", omp_get_max_threads()},
                      {"vector_unit", unit},
                      {"gpu", gpu},
                      {"openssl", openssl}};
  all_ = std::make_shared<Json>(Json{{"hardware", hardware},
                                     {"results", Json::array()},
                                     {"figures", Json::array()},
                                     {"remarks", Json::array()}});
  if (json_) return;
  std::printf("CPU: %s, %d threads, %s. GPU: %s. OpenSSL %s.\n\n", cpu.c_str(), omp_get_max_threads(),
              unit.c_str(), gpu.c_str(), openssl);
  std::printf("%-34s %-24s %7s %11s %9s\n", "name", "work", "threads", "ms", "GB/s");
}

Row Report::add(const Row& row) {
  rows_.push_back(row);
  all_->at("results").push_back({{"name", row.name},
                                 {"gb_per_s", row.gbPerS()},
                                 {"ms", row.ms},
                                 {"work", row.work},
                                 {"threads", row.threads}});
  if (json_) return row;
  const std::string threads = row.threads > 0 ? std::to_string(row.threads) : "GPU";
  std::printf("%-34s %-24s %7s %11.4f %9.3f\n", row.name.c_str(), row.work.c_str(), threads.c_str(), row.ms,
              row.gbPerS());
  std::fflush(stdout);
  return row;
}

void Report::note(const std::string& name, double value, const std::string& unit) {
  all_->at("figures").push_back(Json::object({{"name", name}, {"value", value}, {"unit", unit}}));
  if (!json_) std::printf("  -> %s: %.2f %s\n", name.c_str(), value, unit.c_str());
}

void Report::remark(const std::string& text) {
  all_->at("remarks").push_back(text);
  if (!json_) std::printf("  -> %s\n", text.c_str());
}

chart::Chart Report::overview(const std::string& work) const {
  chart::Chart chart{"Throughput on " + work, {"GB/s", true}, {}, {}, true};
  for (const Row& row : rows_) {
    if (row.work == work) chart.series.push_back({row.name, {{row.gbPerS(), 0}}});
  }
  std::sort(chart.series.begin(), chart.series.end(),
            [](const chart::Series& a, const chart::Series& b) { return a.points[0].x > b.points[0].x; });
  return chart;
}

void Report::finish() const {
  if (json_) apps::print(apps::jsonLine(*all_));
}

void require(bool correct, const std::string& name) {
  if (!correct) throw apps::Failure(apps::Status::InputOutput, name + " gave a wrong result.");
}

}  // namespace chaoscrypt::bench
