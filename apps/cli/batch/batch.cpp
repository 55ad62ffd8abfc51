#include "batch/batch.hpp"

#include <malloc.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "chaoscrypt/cpu.hpp"
#include "commands/wording.hpp"
#include "detect/labels/pairing.hpp"
#include "files/memory_room.hpp"
#include "shell/console.hpp"
#include "shell/json.hpp"

namespace chaoscrypt::apps::cli {
namespace {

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

/// Each file needs the same few large buffers. By default they go back to the system, and are faulted in
/// again.
void keepFreedMemory() {
#ifdef __GLIBC__
  if (isMemoryLimited()) return;
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

}  // namespace

Options Batch::options() {
  return {
      {"output", "PATH", "The file to write, - for standard output, or a folder for many inputs.", 'o'},
      {"files-from", "LIST",
       "Also read the files in this list, one a line. They keep their folders in the output.", 0, kReadsFile},
      {"force", nullptr, "Replace an output that exists.", 'f'},
      {"skip-existing", nullptr, "Pass over a file whose output is already there, to resume a run."},
      {"jobs", "N", "Work on N files at a time. The default is one for each processor.", 'j'},
      {"part", "K/N", "Do only the Kth of N equal parts of the files, to share them among machines."},
      {"json", nullptr, "Print one line of JSON for each file, with its outcome."}};
}

Batch::Batch(const Arguments& arguments)
    : arguments_(arguments),
      list_(listJobs(arguments)),
      outputs_(arguments.has("force")           ? job::IfExists::Replace
               : arguments.has("skip-existing") ? job::IfExists::Skip
                                                : job::IfExists::Refuse) {
  arguments.exclude("force", {"skip-existing"});
  if (const std::string output = arguments.text("output");
      arguments.has("json") && (output == "-" || output == "/dev/stdout"))
    throw Failure(Status::Usage, "--json prints to standard output, so give -o a file or a folder.");
  for (const std::string& path : arguments.filesRead()) outputs_.protect(path);
  for (const Job& job : list_.jobs) outputs_.protectPicture(job.input);
}

std::pair<Status, bool> Batch::attempt(std::size_t index, int threads, const Work& work) {
  const Job& job = list_.jobs[index];
  const std::string input = inputName(job.input);
  Transcript said;
  job::Written written;
  const Status status = reporting(input, [&] {
    Result result = work(job.input, {outputs_, job.output, job.intoFolder,
                                     imageio::formatOfName("name." + arguments_.text("format")), threads});
    written = std::move(result.written);
    if (written.skipped) return Status::Done;
    const std::string output = written.path == "-" ? "standard output" : written.path;
    for (const job::Notice& notice : written.notices) {
      const Wording wording = wordingOf(notice, input, output);
      wording.isAdvice ? sayOnce(notice.name(), wording.line) : say(wording.line);
    }
    if (result.damage.empty()) return Status::Done;
    say(input + ": " + result.damage + " The result is in " + output + ".");
    return Status::Damaged;
  });

  if (arguments_.has("json")) {
    Json notices = Json::array();
    for (const job::Notice& notice : written.notices) notices.push_back(notice.name());
    const std::lock_guard lock(mutex_);
    print(jsonLine(Json::object(
        {{"number", index + 1},
         {"file", detect::withStrayBytesSpelled(job.input)},
         {"outcome", written.skipped          ? "skipped"
                     : status == Status::Done ? "written"
                                              : "failed"},
         {"status", static_cast<int>(status)},
         {"output", written.path.empty() ? Json() : Json(detect::withStrayBytesSpelled(written.path))},
         {"notices", notices},
         {"messages", said.lines}})));
  }
  return {status, written.skipped};
}

Status Batch::run(const std::function<void()>& prepare, const Work& work) {
  const std::pair<std::size_t, std::size_t> part = partOf(list_.jobs.size(), arguments_);
  const std::size_t total = part.second - part.first;
  const int workers = workersFor(list_, arguments_);
  const int threads =
      std::max(1, processorCount() / static_cast<int>(std::clamp<std::size_t>(total, 1, workers)));
  if (many() && total > 0) prepare();
  if (total > static_cast<std::size_t>(workers)) keepFreedMemory();

  std::vector<std::pair<Status, bool>> outcomes(total);
  {
    ProgressBar bar(total);
    inParallel(total, workers, [&](std::size_t i) {
      outcomes[i] = attempt(part.first + i, threads, work);
      bar.advance();
    });
  }
  Status status = list_.status;
  std::size_t skipped = 0;
  std::size_t failed = 0;
  for (const auto& [one, wasSkipped] : outcomes) {
    status = combined(status, one);
    skipped += wasSkipped ? 1 : 0;
    failed += one != Status::Done ? 1 : 0;
  }
  if (many()) {
    say(std::to_string(total - failed - skipped) + " written, " + std::to_string(skipped) + " skipped, " +
        std::to_string(failed) + " failed.");
  }
  return status;
}

void Batch::sayOnce(const std::string& topic, const std::string& message) {
  const std::lock_guard lock(mutex_);
  if (topics_.insert(topic).second) say(message);
}

}  // namespace chaoscrypt::apps::cli
