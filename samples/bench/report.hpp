#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "chart/chart.hpp"

namespace chaoscrypt::bench {

struct Row {
  std::string name;
  std::string work;  ///< Such as "3840x2160 8UC3".
  int threads;       ///< 0 on the GPU.
  double bytes;
  double ms;  ///< The median.

  double gbPerS() const { return bytes / ms / 1e6; }
};

/// A benchmark's results. Unless it is for JSON, it prints each as it comes.
class Report {
 public:
  explicit Report(bool json);

  Row add(const Row& row);
  /// A figure that follows from the rows, such as a ratio.
  void note(const std::string& name, double value, const std::string& unit);
  void remark(const std::string& text);
  /// The rows for this work, the fastest first.
  chart::Chart overview(const std::string& work) const;
  void finish() const;

  std::vector<chart::Chart> charts;

 private:
  bool json_;
  std::shared_ptr<nlohmann::ordered_json> all_;
  std::vector<Row> rows_;
};

/// Ends the run unless a timed call gave the right result.
void require(bool correct, const std::string& name);

}  // namespace chaoscrypt::bench
