#include "batch/batch.hpp"

#include <sys/stat.h>

#include <algorithm>

#include "chaoscrypt/cpu.hpp"
#include "files/path_text.hpp"
#include "shell/console.hpp"
#include "shell/threads.hpp"

namespace chaoscrypt::cli {
namespace {

/// Ends a job whose output is already there.
struct Skipped {};

}  // namespace

Options Batch::options() {
  return {{"output", "PATH", "The file to write, - for standard output, or a folder for many inputs.", 'o'},
          {"files-from", "LIST",
           "Also read the files in this list, one a line. They keep their folders in the output."},
          {"force", nullptr, "Replace an output that exists.", 'f'},
          {"skip-existing", nullptr, "Pass over a file whose output exists, to resume a run."},
          {"jobs", "N", "Work on N files at a time. The default is one for each processor.", 'j'}};
}

Batch::Batch(const Arguments& arguments, Access access)
    : list_(listJobs(arguments)),
      access_(access),
      force_(arguments.has("force")),
      skipExisting_(arguments.has("skip-existing")),
      workers_(static_cast<int>(arguments.integer("jobs", 1, 1024).value_or(processorCount()))) {
  arguments.exclude("force", {"skip-existing"});
  for (const Job& job : list_.jobs) protect(job.input);
  for (const char* option : {"key-file", "passphrase-file", "recipient", "mask", "files-from"}) {
    for (const std::string& path : arguments.texts(option)) protect(path);
  }
}

int Batch::threadsFor(const ImageInfo& image) const {
  return std::min(threads_, threadCount(image.rowBytes() * image.height, 0));
}

void Batch::protect(const std::string& path) {
  struct stat status {};
  if ((path == "-" ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status)) == 0 &&
      S_ISREG(status.st_mode))
    protected_.emplace(status.st_dev, status.st_ino);
}

bool Batch::isProtected(const std::string& path) const {
  struct stat status {};
  return path != "-" && stat(path.c_str(), &status) == 0 &&
         protected_.count({status.st_dev, status.st_ino}) > 0;
}

void Batch::check(const std::string& path) const {
  if (isProtected(path))
    throw Failure(Status::InputOutput,
                  path + ": is an input of this run, which is never replaced. Write elsewhere.");
  if (skipExisting_ && isTaken(path)) throw Skipped();
  if (!force_) requireFree(path);
}

OutputFile Batch::create(const Job& job, const std::string& path) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto [claim, isNew] = claimed_.emplace(path, job.input); !isNew) {
      throw Failure(Status::InputOutput, job.input + ": its output " + path + " is also that of " +
                                             claim->second + ". Rename one of them, or write it elsewhere.");
    }
  }
  check(path);
  if (job.intoFolder) makeFolders(folderOf(path), access_);
  OutputFile file(path, access_, force_);
  if (file.goesToTerminal())
    throw Failure(Status::Usage, "standard output is a terminal. Redirect it, or give -o FILE.");
  return file;
}

std::vector<const Job*> Batch::jobsToDo(const Steps& steps) const {
  // A name that two jobs could write does not tell which of them is done.
  std::map<std::string, int> writers;
  const auto outputsOf = [&](const Job& job) {
    return skipExisting_ && job.intoFolder ? steps.likelyOutputs(job) : std::vector<std::string>();
  };
  for (const Job& job : list_.jobs) {
    for (const std::string& path : outputsOf(job)) ++writers[path];
  }
  const auto isDone = [&](const std::string& path) {
    return writers[path] == 1 && isTaken(path) && !isProtected(path);
  };
  std::vector<const Job*> jobs;
  for (const Job& job : list_.jobs) {
    const std::vector<std::string> outputs = outputsOf(job);
    if (std::none_of(outputs.begin(), outputs.end(), isDone)) jobs.push_back(&job);
  }
  return jobs;
}

Status Batch::run(const Steps& steps) {
  const std::vector<const Job*> jobs = jobsToDo(steps);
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
        statuses[i] = reporting(inputName(job.input), [&] {
          if (!job.intoFolder) check(job.output);  // Before a passphrase is asked for in vain.
          return steps.work(job);
        });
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

}  // namespace chaoscrypt::cli
