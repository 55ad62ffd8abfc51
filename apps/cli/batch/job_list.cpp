#include "batch/job_list.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "batch/file_list.hpp"
#include "files/path_text.hpp"
#include "imageio/image_reader.hpp"
#include "imageio/image_writer.hpp"
#include "shell/console.hpp"

namespace chaoscrypt::apps::cli {
namespace {

namespace fs = std::filesystem;

bool isFolder(const std::string& path) {
  std::error_code ignored;
  return path != "-" && fs::is_directory(path, ignored);
}

/// The path without its root and any "..", so that it stays inside the output folder.
std::string confined(const std::string& path) {
  std::string result;
  for (const fs::path& part : fs::path(path).lexically_normal().relative_path()) {
    if (part != ".." && part != "." && !part.empty()) result = inFolder(result, part);
  }
  return result;
}

class Lister {
 public:
  explicit Lister(std::string outputFolder) : outputFolder_(std::move(outputFolder)) {}

  /// `name` is its place in the output folder.
  void add(const std::string& path, const std::string& name) {
    if (isFolder(path)) return addFolder(path, name);
    if (seen_.emplace(fs::path(path).lexically_normal()).second)
      list_.jobs.push_back({path, inFolder(outputFolder_, name), true});
  }

  JobList finish() {
    if (!passedOver_.empty()) {
      const std::size_t others = passedOver_.size() - 1;
      say(*passedOver_.begin() + (others > 0 ? " and " + std::to_string(others) + " more" : "") +
          ": passed over, as is anything hidden, a link to a folder, or not a file. Name it to include it.");
    }
    return std::move(list_);
  }

 private:
  void addFolder(const std::string& folder, const std::string& name) {
    std::error_code error;
    std::set<std::string> entries;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
      entries.insert(entry->path().filename());
    }
    if (error) {
      say(folder + ": cannot be listed: " + error.message() + ".");
      list_.status = Status::InputOutput;
    }
    for (const std::string& entry : entries) {
      const std::string path = inFolder(folder, entry);
      if (fs::equivalent(path, outputFolder_, error)) continue;
      if (entry.front() == '.' || fs::is_other(path, error) ||
          (isFolder(path) && fs::is_symlink(path, error))) {
        passedOver_.insert(path);
      } else {
        add(path, inFolder(name, entry));
      }
    }
  }

  std::string outputFolder_;
  JobList list_;
  std::set<std::string> seen_;
  std::set<std::string> passedOver_;
};

/// Refuses arguments that name nothing.
bool namesMany(const Arguments& arguments) {
  const std::vector<std::string>& inputs = arguments.operands();
  if (arguments.has("files-from")) return true;
  if (inputs.empty()) throw Failure(Status::Usage, "name a file or a folder to read, or - for a pipe.");
  return inputs.size() > 1 || isFolder(inputs.front());
}

}  // namespace

JobList listJobs(const Arguments& arguments) {
  const std::vector<std::string>& inputs = arguments.operands();
  const std::string output = arguments.text("output");
  const bool many = namesMany(arguments);
  if (output.empty())
    throw Failure(Status::Usage, "give -o with a file or a folder to write, or - for a pipe.");
  if (!many && output.back() != '/' && !isFolder(output)) return {{{inputs.front(), output, false}}};

  std::error_code ignored;
  if (output == "-" || (!isFolder(output) && (imageio::formatOfName(output) || fs::exists(output, ignored))))
    throw Failure(Status::Usage,
                  output + ": is not a folder. Several inputs, a folder or a list need -o FOLDER.");
  if (std::count(inputs.begin(), inputs.end(), "-") > 0)
    throw Failure(Status::Usage,
                  "standard input has no name to give a file in a folder. Give it alone, with -o FILE.");
  return listInputs(arguments, output);
}

int workersFor(const JobList& list, const Arguments& arguments) {
  const int asked = static_cast<int>(arguments.integer("jobs", 1, 1024).value_or(processorCount()));
  return std::any_of(list.jobs.begin(), list.jobs.end(),
                     [](const Job& job) { return imageio::mustBeReadAlone(job.input); })
             ? 1
             : asked;
}

JobList listInputs(const Arguments& arguments, const std::string& outputFolder) {
  const std::vector<std::string>& inputs = arguments.operands();
  const bool listed = arguments.has("files-from");
  const bool many = namesMany(arguments);
  Lister lister(outputFolder);
  const bool oneFolder = !listed && inputs.size() == 1 && many;
  for (const std::string& input : inputs) lister.add(input, oneFolder ? "" : fileNameOf(confined(input)));
  if (listed) {
    for (const std::string& input : readFileList(arguments.text("files-from")))
      lister.add(input, confined(input));
  }
  JobList list = lister.finish();
  list.many = many;
  if (list.jobs.empty() && list.status == Status::Done) {
    throw Failure(Status::InputOutput,
                  listed ? inputName(arguments.text("files-from")) + ": the list names no files."
                         : inputs.front() + ": the folder holds no files.");
  }
  return list;
}

}  // namespace chaoscrypt::apps::cli
