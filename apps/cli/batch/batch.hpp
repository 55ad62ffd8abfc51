// Runs a command on one file or many, and reports on each.
#pragma once

#include <functional>
#include <mutex>
#include <set>

#include "batch/job_list.hpp"
#include "job/picture/outputs.hpp"

namespace chaoscrypt::apps::cli {

class Batch {
 public:
  /// --output, --files-from, --force, --skip-existing, --jobs, --part and --json.
  static Options options();

  explicit Batch(const Arguments& arguments);

  bool many() const { return list_.many; }
  std::vector<Job>& jobs() { return list_.jobs; }
  job::Outputs& outputs() { return outputs_; }

  struct Result {
    job::Written written;
    std::string damage{};  ///< What salvage met, if it met any.
  };
  using Work = std::function<Result(const std::string& input, const job::Target&)>;

  /// A failure is one line, and stops no other job. `prepare` is called once before the first of many jobs,
  /// where a failure ends the run.
  Status run(const std::function<void()>& prepare, const Work& work);

  /// Says this only if nothing was said yet on the topic, where each of many files would give the same
  /// advice.
  void sayOnce(const std::string& topic, const std::string& message);

 private:
  /// Returns the job's status, and whether it was skipped.
  std::pair<Status, bool> attempt(std::size_t index, int threads, const Work& work);

  const Arguments& arguments_;
  JobList list_;
  job::Outputs outputs_;
  std::mutex mutex_;
  std::set<std::string> topics_;
};

}  // namespace chaoscrypt::apps::cli
