// Runs a command on one file or many.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "batch/job_list.hpp"
#include "chaoscrypt/image.hpp"
#include "shell/output_file.hpp"

namespace chaoscrypt::apps::cli {

/// Runs a command on one file or many, and decides what may be written.
class Batch {
 public:
  /// --output, --files-from, --force, --skip-existing, --jobs, --part and --json.
  static Options options();

  Batch(const Arguments& arguments, Access access);

  bool many() const { return list_.many; }
  const std::vector<Job>& jobs() const { return list_.jobs; }
  /// What a job may use for this image.
  int threadsFor(const ImageInfo& image) const { return threadsFor(image.rowBytes() * image.height); }
  int threadsFor(std::uint64_t bytes) const;

  struct Steps {
    /// The output by which a job can be skipped without reading its input. In doubt, nothing.
    std::function<std::string(const Job&)> doneAs;
    /// Called once before the first of many jobs, where a failure ends the run.
    std::function<void()> prepare;
    std::function<Status(const Job&)> work;
  };
  /// A failure is one line, and stops no other job.
  Status run(const Steps& steps);

  /// What a command knows of a file that already has its output's name.
  struct Existing {
    /// For --skip-existing: it is what this job would write.
    std::function<bool(const InputFile&)> isResult;
    /// For --force into a folder, where nobody has typed its name: why it must stay, or nothing.
    std::function<std::string(const InputFile&)> objection;
  };
  /// An output of this job. If it exists, the job ends here, as skipped or failed, unless --force replaces
  /// it.
  OutputFile create(const Job& job, const std::string& path, const Existing& existing);
  /// Whether that file is another job's input.
  bool reads(const std::string& path) const { return inputs_.contains(path); }
  /// Ends a job whose work is another's.
  [[noreturn]] static void skip();
  bool skipsExisting() const { return skipExisting_; }

  /// Says this only if nothing was said yet on the topic, where each of many files would give the same
  /// advice.
  void sayOnce(const std::string& topic, const std::string& message);

 private:
  Status attempt(const Job& job, const Steps& steps) const;
  /// The line of --json.
  void report(const Job& job, const char* outcome, Status status, const std::vector<std::string>& messages);

  JobList list_;
  Access access_;
  bool force_;
  bool skipExisting_;
  bool json_;
  std::pair<std::size_t, std::size_t> part_;  // The first job of this run, and the one after its last.
  int workers_;
  int threads_ = 1;
  Inputs inputs_;
  Inputs sidecars_;  // Of the inputs. Each can be the only copy of a picture.
  std::mutex mutex_;
  std::map<std::string, const Job*> claimed_;  // By the output.
  std::map<const Job*, std::string> outputs_;  // The first of each job.
  std::set<std::string> topics_;
};

}  // namespace chaoscrypt::apps::cli
