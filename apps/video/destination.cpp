#include "destination.hpp"

#include <fcntl.h>

#include <filesystem>

#include "files/path_text.hpp"
#include "recording.hpp"
#include "report.hpp"

namespace chaoscrypt::apps::video {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kSegmentDigits = 6;

}  // namespace

void failIfStopped() {
  if (wasInterrupted()) throw Failure(Status::InputOutput, "interrupted; the unfinished file is removed.");
}

Outputs::Outputs(const Arguments& arguments)
    : inputs_(arguments),
      path_(arguments.text("output")),
      force_(arguments.has("force")),
      segmented_(arguments.has("segment")) {
  for (const std::string& input : inputsOf(arguments)) {
    inputs_.add(input);
    if (arguments.operands().front() != "encrypt") inputs_.add(sidecarOf(input));
  }
  if (path_.empty()) return;
  if (arguments.text("report") == path_)
    throw Failure(Status::Usage, "--report and --output name the same file. Give each its own.");
  if (isStream(path_) && (segmented_ || arguments.has("sidecar")))
    throw Failure(Status::Usage,
                  "--segment and --sidecar write files beside the output. Give -o a file's name.");
  check(nameOf(1));
  if (arguments.has("sidecar")) check(sidecarOf(nameOf(1)));
  if (!segmented_) return;
  // A later segment of an earlier run would stop the recording when its turn came.
  const std::size_t numberAt = withoutExtension(fileNameOf(path_)).size() + 1;
  for (const fs::directory_entry& entry : fs::directory_iterator(folderOf(path_))) {
    const std::string name = entry.path().filename();
    const std::string segment =
        nameOf(std::strtoull(name.c_str() + std::min(numberAt, name.size()), nullptr, 10));
    if (name == fileNameOf(segment)) check(segment);
  }
}

void Outputs::check(const std::string& path) const {
  if (isStream(path)) return;
  inputs_.protect(path, Status::Usage);
  std::error_code error;
  const fs::file_status status = fs::symlink_status(path, error);
  if (error && error != std::errc::no_such_file_or_directory) throw systemFailure(path, "written");
  if (fs::is_directory(status)) throw Failure(Status::InputOutput, path + ": is a folder.");
  if (!force_) requireFree(path);
  if (access(folderOf(path).c_str(), W_OK) != 0) throw systemFailure(path, "written");
}

std::string Outputs::nameOf(std::uint64_t segment) const {
  if (!segmented_) return path_;
  const std::string stem = withoutExtension(path_);
  const std::string number = std::to_string(segment);
  return stem + '-' + std::string(kSegmentDigits - std::min(kSegmentDigits, number.size()), '0') + number +
         path_.substr(stem.size());
}

Destination::Destination(const Outputs& outputs, const std::string& path, Access access, bool live)
    : name_(path == "-" ? "standard output" : path), keep_(live) {
  outputs.check(path);
  if (!isStream(path)) {
    file_.emplace(path, access, outputs.replaces(), live ? Unfinished::Part : Unfinished::Nothing);
    return;
  }
  const bool standard = path == "-" || path == "/dev/stdout";
  stream_ = Descriptor(standard ? dup(STDOUT_FILENO) : open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));
  if (!stream_.isOpen()) throw systemFailure(name_, "written");
}

Destination::~Destination() {
  if (keep_ && file_ && lseek(file_->descriptor(), 0, SEEK_END) > 0)
    say("warning: the frames so far are kept in " + file_->draftPath() + "; decrypt --salvage reads them.");
}

std::string Destination::url() const {
  if (file_) return "file:" + file_->draftPath();
  if (isatty(stream_.number()) != 0)
    throw Failure(Status::Usage, name_ + ": is a terminal. Send the video into a pipe or a file.");
  return "pipe:" + std::to_string(stream_.number());
}

void Destination::write(ByteSpan bytes) {
  file_ ? file_->write(bytes) : writeAll(stream_.number(), bytes, name_);
}

void Destination::commit() {
  if (file_) file_->commit();
  keep_ = false;
}

}  // namespace chaoscrypt::apps::video
