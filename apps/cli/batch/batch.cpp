#include "batch/batch.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "chaoscrypt/cpu.hpp"
#include "chaoscrypt/veiled.hpp"
#include "files/path_text.hpp"
#include "shell/console.hpp"
#include "shell/json.hpp"

namespace chaoscrypt::apps::cli {
namespace {

/// Ends a job whose output is already there.
struct Skipped {};

std::pair<std::size_t, std::size_t> partOf(std::size_t jobs, const Arguments& arguments) {
  if (!arguments.has("part")) return {0, jobs};
  std::istringstream text(arguments.text("part"));
  int part = 0;
  int parts = 0;
  char slash = 0;
  if (!(text >> part >> slash >> parts) || !text.eof() || slash != '/' || part < 1 || part > parts)
    throw Failure(Status::Usage, "--part " + text.str() + ": takes K/N, with K from 1 to N, such as 3/100.");
  return {jobs * (part - 1) / parts, jobs * part / parts};
}

}  // namespace

Options Batch::options() {
  return {{"output", "PATH", "The file to write, - for standard output, or a folder for many inputs.", 'o'},
          {"files-from", "LIST",
           "Also read the files in this list, one a line. They keep their folders in the output."},
          {"force", nullptr, "Replace an output that exists.", 'f'},
          {"skip-existing", nullptr, "Pass over a file whose output is already there, to resume a run."},
          {"jobs", "N", "Work on N files at a time. The default is one for each processor.", 'j'},
          {"part", "K/N", "Do only the Kth of N equal parts of the files, to share them among machines."},
          {"json", nullptr, "Print one line of JSON for each file, with its outcome."}};
}

Batch::Batch(const Arguments& arguments, Access access)
    : list_(listJobs(arguments)),
      access_(access),
      force_(arguments.has("force")),
      skipExisting_(arguments.has("skip-existing")),
      json_(arguments.has("json")),
      part_(partOf(list_.jobs.size(), arguments)),
      workers_(static_cast<int>(arguments.integer("jobs", 1, 1024).value_or(processorCount()))),
      inputs_(arguments),
      sidecars_(arguments) {
  arguments.exclude("force", {"skip-existing"});
  if (const std::string output = arguments.text("output");
      json_ && (output == "-" || output == "/dev/stdout"))
    throw Failure(Status::Usage, "--json prints to standard output, so give -o a file or a folder.");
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
    outputs_.emplace(&job, path);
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

void Batch::report(const Job& job, const char* outcome, Status status,
                   const std::vector<std::string>& messages) {
  if (!json_) return;
  const std::lock_guard lock(mutex_);
  // Only salvage leaves a file behind a failure.
  const bool hasOutput = outputs_.count(&job) > 0 && (status == Status::Done || status == Status::Damaged) &&
                         isTaken(outputs_[&job]);
  print(jsonLine(Json::object({{"number", &job - list_.jobs.data() + 1},
                               {"file", job.input},
                               {"outcome", outcome},
                               {"status", static_cast<int>(status)},
                               {"output", hasOutput ? Json(outputs_[&job]) : Json()},
                               {"messages", messages}})));
}

Status Batch::run(const Steps& steps) {
  std::vector<const Job*> jobs;
  const std::size_t total = part_.second - part_.first;
  for (std::size_t i = part_.first; i < part_.second; ++i) {
    const Job& job = list_.jobs[i];
    if (std::string output = skipExisting_ ? steps.doneAs(job) : ""; output.empty()) {
      jobs.push_back(&job);
    } else {
      outputs_.emplace(&job, std::move(output));
      report(job, "skipped", Status::Done, {});
    }
  }
  if (many() && !jobs.empty()) steps.prepare();
  threads_ =
      std::max(1, processorCount() / static_cast<int>(std::clamp<std::size_t>(jobs.size(), 1, workers_)));

  std::atomic<std::size_t> skipped{total - jobs.size()};
  std::vector<Status> statuses(jobs.size());
  {
    ProgressBar bar(jobs.size());
    inParallel(jobs.size(), workers_, [&](std::size_t i) {
      const Job& job = *jobs[i];
      Transcript said;
      try {
        statuses[i] = reporting(inputName(job.input), [&] { return attempt(job, steps); });
        report(job, statuses[i] == Status::Done ? "written" : "failed", statuses[i], said.lines);
      } catch (const Skipped&) {
        ++skipped;
        report(job, "skipped", Status::Done, said.lines);
      }
      bar.advance();
    });
  }

  const std::size_t failed = statuses.size() - std::count(statuses.begin(), statuses.end(), Status::Done);
  if (many()) {
    say(std::to_string(total - failed - skipped) + " written, " + std::to_string(skipped) + " skipped, " +
        std::to_string(failed) + " failed.");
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
