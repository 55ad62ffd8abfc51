#pragma once

#include <fstream>
#include <set>
#include <string>
#include <vector>

#include "session/outcome.hpp"

/// What is written during a run, from each device's last moment.
namespace chaoscrypt::stress {

/// A line for each device on the standard error. On a terminal they are redrawn in place.
class LiveLines {
 public:
  void show(const std::vector<DeviceResult>& devices);

 private:
  std::set<std::string> warned_;
  std::size_t drawn_ = 0;
};

class CsvLog {
 public:
  /// Throws a Failure if the file cannot be written.
  explicit CsvLog(std::string path);
  /// Flushes, so that the log can be followed, and outlasts a killed run. A full disk does not end the run.
  void append(const std::vector<DeviceResult>& devices);
  /// Throws a Failure if a line was lost.
  void requireWhole() const;

 private:
  std::string path_;
  std::ofstream file_;
};

}  // namespace chaoscrypt::stress
