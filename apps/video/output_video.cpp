#include "output_video.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "files/path_text.hpp"
#include "frame_reader.hpp"
#include "shell/console.hpp"
#include "shell/failure.hpp"

namespace chaoscrypt::apps::video {
namespace {

const char* containerOf(const std::string& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".mkv") return "matroska";
  if (extension == ".avi") return "avi";
  throw Failure(Status::Usage, path + ": the video must be lossless FFV1. Give it a name in .mkv or .avi.");
}

FrameDigest digestOfVideo(const std::string& path) {
  FrameReader reader(path);
  FrameDigest digest{};
  for (cv::Mat frame = reader.read(); !frame.empty(); frame = reader.read()) {
    failIfStopped();
    digest = extended(digest, viewOf(frame));
  }
  return digest;
}

}  // namespace

void failIfStopped() {
  if (wasInterrupted()) throw Failure(Status::InputOutput, "interrupted; nothing was written.");
}

OutputVideo::OutputVideo(const Arguments& arguments, const std::string& input)
    : path_(arguments.text("output")), container_(containerOf(path_)), force_(arguments.has("force")) {
  Inputs inputs(arguments);
  inputs.add(input);
  inputs.protect(path_, Status::Usage);
  struct stat existing {};
  if (lstat(path_.c_str(), &existing) == 0) {
    if (S_ISDIR(existing.st_mode)) throw Failure(Status::InputOutput, path_ + ": is a folder.");
    if (!force_) throw AlreadyExists(path_);
  } else if (errno != ENOENT) {
    throw systemFailure(path_, "written");
  }
  if (::access(folderOf(path_).c_str(), W_OK) != 0) throw systemFailure(path_, "written");
}

OutputVideo::~OutputVideo() {
  if (file_ && live_ && writer_ && !committed_)
    say("warning: the frames so far are kept in " + file_->draftPath() + "; decrypt --salvage reads them.");
}

void OutputVideo::start(Access access, double framesPerSecond, bool live) {
  framesPerSecond_ = framesPerSecond;
  live_ = live;
  file_.emplace(path_, access, force_, live ? Unfinished::Part : Unfinished::Nothing);
}

template <class Work>
void OutputVideo::writing(Work&& work) {
  try {
    work();
  } catch (const Ffv1Writer::Error& error) {
    throw Failure(Status::InputOutput, path_ + ": cannot be written: " + error.what() + ".");
  }
}

void OutputVideo::write(ConstImageView frame) {
  const cv::Mat pixels(frame.info.height, frame.info.width, CV_8UC3, const_cast<std::uint8_t*>(frame.data),
                       frame.stride);  // NOLINT(*-const-cast): only read.
  writing([&] {
    if (!writer_) writer_.emplace(file_.value().draftPath(), container_, pixels.size(), framesPerSecond_);
    writer_->write(pixels);
  });
  if (!live_) written_ = extended(written_, frame);
}

void OutputVideo::commit() {
  CV_Assert(file_ && writer_);
  writing([this] { writer_->finish(); });
  if (!live_ && digestOfVideo(file_->draftPath()) != written_) file_->refuseReadBack();
  file_->commit();
  committed_ = true;
}

}  // namespace chaoscrypt::apps::video
