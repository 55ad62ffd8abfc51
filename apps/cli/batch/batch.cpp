#include "batch/batch.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <filesystem>

#include "chaoscrypt/cpu.hpp"
#include "chaoscrypt/veiled.hpp"
#include "files/path_text.hpp"
#include "shell/console.hpp"

namespace chaoscrypt::apps::cli {
namespace {

/// Ends a job whose output is already there.
struct Skipped {};

}  // namespace

Options Batch::options() {
  return {{"output", "PATH", "The file to write, - for standard output, or a folder for many inputs.", 'o'},
          {"files-from", "LIST",
           "Also read the files in this list, one a line. They keep their folders in the output."},
          {"force", nullptr, "Replace an output that exists.", 'f'},
          {"skip-existing", nullptr, "Pass over a file whose output is already there, to resume a run."},
          {"jobs", "N", "Work on N files at a time. The default is one for each processor.", 'j'}};
}

Batch::Batch(const Arguments& arguments, Access access)
    : list_(listJobs(arguments)),
      access_(access),
      force_(arguments.has("force")),
      skipExisting_(arguments.has("skip-existing")),
      workers_(static_cast<int>(arguments.integer("jobs", 1, 1024).value_or(processorCount()))),
      inputs_(arguments),
      sidecars_(arguments) {
  arguments.exclude("force", {"skip-existing"});
  for (const Job& job : list_.jobs) {
    inputs_.add(job.input);
    sidecars_.add(job.input + kSidecarExtension);
  }
  // The HEIC reader tries its memory first, since its decoder hangs without. Another job could take it
  // meanwhile.
  rlimit cap{};
  const auto isHeic = [](const Job& job) { return extensionOf(job.input).find(".h") == 0; };
  if (getrlimit(RLIMIT_AS, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY &&
      std::any_of(list_.jobs.begin(), list_.jobs.end(), isHeic))
    workers_ = 1;
}

int Batch::threadsFor(std::uint64_t bytes) const {
  return std::min(threads_, threadCount(bytes, 0));
}

OutputFile Batch::create(const Job& job, const std::string& path, const Existing& existing) {
  {
    const std::lock_guard lock(mutex_);
    if (const Job* first = claimed_.emplace(path, &job).first->second; first != &job) {
      throw FileError(job.input, "its output " + path + " is also that of " + first->input +
                                     ". Rename one of them, or write it elsewhere.");
    }
  }
  inputs_.protect(path, Status::InputOutput);
  sidecars_.protect(path, Status::InputOutput);
  if (isTaken(path) && skipExisting_) {
    if (existing.isResult(InputFile(path))) throw Skipped();
    throw FileError(job.input, "is not done: " + path +
                                   " exists, but cannot be shown to have come from it with these options. "
                                   "Move that file, or write elsewhere.");
  }
  if (isTaken(path) && force_ && job.intoFolder && !std::filesystem::is_symlink(path)) {
    const InputFile file(path);
    if (const std::string objection = file.size() > 0 ? existing.objection(file) : ""; !objection.empty())
      throw FileError(
          path, objection + ", and --force replaces only an earlier output. Move it, or write elsewhere.");
  }
  if (job.intoFolder) makeFolders(folderOf(path), access_);
  OutputFile file(path, access_, force_);
  if (file.goesToTerminal())
    throw Failure(Status::Usage, "standard output is a terminal. Redirect it, or give -o FILE.");
  return file;
}

void Batch::skip() {
  throw Skipped();
}

Status Batch::attempt(const Job& job, const Steps& steps) const {
  if (!job.intoFolder) {  // Before a passphrase is asked for in vain.
    inputs_.protect(job.output, Status::InputOutput);
    if (!force_ && !skipExisting_) requireFree(job.output);
  }
  try {
    return steps.work(job);
  } catch (const AlreadyExists&) {
    if (!skipExisting_) throw;
  }
  return steps.work(job);  // Another run was quicker. This time its output is there to be judged.
}

Status Batch::run(const Steps& steps) {
  std::vector<const Job*> jobs;
  for (const Job& job : list_.jobs) {
    if (!skipExisting_ || !steps.isDone(job)) jobs.push_back(&job);
  }
  if (many() && !jobs.empty()) steps.prepare();
  threads_ =
      std::max(1, processorCount() / static_cast<int>(std::clamp<std::size_t>(jobs.size(), 1, workers_)));

  std::atomic<std::size_t> skipped{list_.jobs.size() - jobs.size()};
  std::vector<Status> statuses(jobs.size());
  {
    ProgressBar bar(jobs.size());
    inParallel(jobs.size(), workers_, [&](std::size_t i) {
      const Job& job = *jobs[i];
      try {
        statuses[i] = reporting(inputName(job.input), [&] { return attempt(job, steps); });
      } catch (const Skipped&) {
        ++skipped;
      }
      bar.advance();
    });
  }

  const std::size_t failed = statuses.size() - std::count(statuses.begin(), statuses.end(), Status::Done);
  if (many()) {
    say(std::to_string(list_.jobs.size() - failed - skipped) + " written, " + std::to_string(skipped) +
        " skipped, " + std::to_string(failed) + " failed.");
  }
  Status status = list_.status;
  for (const Status one : statuses) status = combined(status, one);
  return status;
}

void Batch::sayOnce(const std::string& topic, const std::string& message) {
  const std::lock_guard lock(mutex_);
  if (topics_.insert(topic).second) say(message);
}

}  // namespace chaoscrypt::apps::cli
