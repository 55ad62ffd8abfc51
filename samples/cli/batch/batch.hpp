#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "batch/job_list.hpp"
#include "chaoscrypt/image.hpp"
#include "files/output_file.hpp"

namespace chaoscrypt::cli {

/// Runs a command on one file or many, and decides what may be written.
class Batch {
 public:
  /// --output, --files-from, --force, --skip-existing and --jobs.
  static Options options();

  Batch(const Arguments& arguments, Access access);

  bool many() const { return list_.many; }
  /// What a job may use for this image.
  int threadsFor(const ImageInfo& image) const;

  struct Steps {
    /// The names that a job into a folder can come to write, so that it can be skipped without being read.
    std::function<std::vector<std::string>(const Job&)> likelyOutputs;
    /// Called once before the first of many jobs, where a failure ends the run.
    std::function<void()> prepare;
    std::function<Status(const Job&)> work;
  };
  /// A failure is one line, and stops no other job.
  Status run(const Steps& steps);

  /// An output of this job. If it exists, the job ends here, as skipped or failed, unless --force was given.
  OutputFile create(const Job& job, const std::string& path);

  /// Says this only if nothing was said yet on the topic, where each of many files would give the same
  /// advice.
  void sayOnce(const std::string& topic, const std::string& message);

 private:
  void protect(const std::string& path);
  bool isProtected(const std::string& path) const;
  /// Throws unless the path may be written.
  void check(const std::string& path) const;
  std::vector<const Job*> jobsToDo(const Steps& steps) const;

  JobList list_;
  Access access_;
  bool force_;
  bool skipExisting_;
  int workers_;
  int threads_ = 1;
  std::set<std::pair<std::uint64_t, std::uint64_t>> protected_;  // Devices and inodes.
  std::mutex mutex_;
  std::map<std::string, std::string> claimed_;  // From an output to its input.
  std::set<std::string> topics_;
};

}  // namespace chaoscrypt::cli
