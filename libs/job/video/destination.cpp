#include "job/video/destination.hpp"

#include <fcntl.h>

#include <filesystem>

#include "files/path_text.hpp"
#include "job/video/recording.hpp"

namespace chaoscrypt::job::video {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kSegmentDigits = 6;

}  // namespace

void Run::goOn() const {
  if (stopped()) throw Error(ErrorCode::System, "interrupted; the unfinished file is removed.");
}

Outputs::Outputs(OutputOptions options, const std::vector<std::string>& inputs, Run run)
    : options_(std::move(options)), run_(std::move(run)) {
  for (const std::string& input : inputs) {
    inputs_.add(input);
    inputs_.add(extensionOf(input) == kSidecarExtension ? withoutExtension(input) : sidecarOf(input));
  }
  const std::string& path = options_.path;
  if (path.empty()) return;
  if (isStream(path) && (options_.segment || options_.sidecar))
    throw Error(ErrorCode::BadArgument,
                "segments and sidecars are files beside the output. Give that a file's name.");
  check(nameOf(1));
  if (options_.sidecar) check(sidecarOf(nameOf(1)));
  if (!options_.segment) return;

  // A later segment of an earlier run would stop the recording when its turn came.
  const std::size_t numberAt = withoutExtension(fileNameOf(path)).size() + 1;
  for (const fs::directory_entry& entry : fs::directory_iterator(folderOf(path))) {
    const std::string name = entry.path().filename();
    const std::string segment =
        nameOf(std::strtoull(name.c_str() + std::min(numberAt, name.size()), nullptr, 10));
    if (name == fileNameOf(segment)) check(segment);
  }
}

void Outputs::check(const std::string& path) const {
  if (isStream(path)) return;
  inputs_.protect(path, ErrorCode::BadArgument);
  std::error_code error;
  const fs::file_status status = fs::symlink_status(path, error);
  if (error && error != std::errc::no_such_file_or_directory) throw systemFailure(path, "written");
  if (fs::is_directory(status)) throw FileError(path, "is a folder.");
  if (options_.segment && isTaken(path))
    throw FileError(path, "already exists, and a segment is never replaced. Choose another name.");
  if (!replaces()) requireFree(path);
  if (access(folderOf(path).c_str(), W_OK) != 0) throw systemFailure(path, "written");
}

std::string Outputs::nameOf(std::uint64_t segment) const {
  if (!options_.segment) return options_.path;
  const std::string stem = withoutExtension(options_.path);
  const std::string number = std::to_string(segment);
  return stem + '-' + std::string(kSegmentDigits - std::min(kSegmentDigits, number.size()), '0') + number +
         options_.path.substr(stem.size());
}

Destination::Destination(const Outputs& outputs, const std::string& path, Kind kind)
    : run_(outputs.run()), name_(path == "-" ? "standard output" : path), kind_(kind) {
  outputs.check(path);
  if (!isStream(path)) {
    if (kind == Kind::Cipher || kind == Kind::Recording) outputs.check(sidecarOf(path));
    file_.emplace(path, kind == Kind::Clear ? Access::OwnerOnly : Access::Usual, outputs.replaces(),
                  kind == Kind::Recording ? Unfinished::Part : Unfinished::Nothing);
    return;
  }
  const bool standard = path == "-" || path == "/dev/stdout";
  stream_ = Descriptor(standard ? dup(STDOUT_FILENO) : open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));
  if (!stream_.isOpen()) throw systemFailure(name_, "written");
}

Destination::~Destination() {
  if (kind_ == Kind::Recording && !committed_ && file_ && lseek(file_->descriptor(), 0, SEEK_END) > 0)
    run_.tell({Notice::Kind::PartKept, 0, 0, 0, {file_->draftPath()}});
}

std::string Destination::url() const {
  if (file_) return "file:" + file_->draftPath();
  if (isatty(stream_.number()) != 0)
    throw FileError(name_, "is a terminal. Send the video into a pipe or a file.", ErrorCode::BadArgument);
  return "pipe:" + std::to_string(stream_.number());
}

void Destination::write(ByteSpan bytes) {
  file_ ? file_->write(bytes) : writeAll(stream_.number(), bytes, name_);
}

void Destination::commit(Destination* sidecar) {
  if (file_ && (kind_ == Kind::Clear || kind_ == Kind::Text)) {
    file_->commit();
  } else if (file_) {
    file_->commitWith(sidecar != nullptr ? &*sidecar->file_ : nullptr, sidecarOf(name_));
  }
  committed_ = true;
  if (sidecar != nullptr) sidecar->committed_ = true;
}

}  // namespace chaoscrypt::job::video
