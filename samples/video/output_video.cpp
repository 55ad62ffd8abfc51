#include "output_video.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "failure.hpp"
#include "files/path_text.hpp"
#include "frame_reader.hpp"
#include "stop_signal.hpp"

namespace chaoscrypt::video {
namespace {

namespace fs = std::filesystem;

const char* containerOf(const std::string& path) {
  const std::string extension = cli::extensionOf(path);
  if (extension == ".mkv") return "matroska";
  if (extension == ".avi") return "avi";
  throw Failure(kUsageStatus, path + ": the video must be lossless FFV1. Give it a name in .mkv or .avi.");
}

bool isSameFile(const std::string& path, const std::string& input) {
  std::error_code missing;
  return fs::equivalent(path, input == "-" ? "/dev/stdin" : input, missing);
}

}  // namespace

OutputVideo::OutputVideo(std::string path, const std::string& input, bool force)
    : path_(std::move(path)), container_(containerOf(path_)), force_(force) {
  if (isSameFile(path_, input))
    throw Failure(kUsageStatus, path_ + ": is the input, which is never replaced. Choose another name.");
  struct stat existing {};
  if (lstat(path_.c_str(), &existing) == 0) {
    if (S_ISDIR(existing.st_mode)) throw Failure(kFailedStatus, path_ + ": is a folder.");
    if (!force) throw Failure(kFailedStatus, path_ + ": already exists. --force replaces it.");
  } else if (errno != ENOENT) {
    throw fileFailure(path_, "written");
  }
  if (::access(cli::folderOf(path_).c_str(), W_OK) != 0) throw fileFailure(path_, "written");
}

OutputVideo::~OutputVideo() {
  if (!descriptor_.isOpen() || committed_) return;
  if (live_ && writer_) {
    warn("the frames so far are kept in " + temporary_ + "; decrypt --salvage reads them.");
  } else {
    unlink(temporary_.c_str());
  }
}

void OutputVideo::start(cli::Access access, double framesPerSecond, bool live) {
  framesPerSecond_ = framesPerSecond;
  live_ = live;
  // A name can have 255 bytes.
  temporary_ = cli::inFolder(cli::folderOf(path_), cli::fileNameOf(path_).substr(0, 240) + ".part-XXXXXX");
  descriptor_ = cli::Descriptor(mkostemp(temporary_.data(), O_CLOEXEC));
  if (!descriptor_.isOpen()) throw fileFailure(path_, "written");
  if (access == cli::Access::Usual) {
    const mode_t mask = umask(0077);
    umask(mask);
    fchmod(descriptor_.number(), 0666 & ~mask);  // A memory card's file system has no modes, and may refuse.
  }
}

template <class Work>
void OutputVideo::writing(Work&& work) {
  try {
    work();
  } catch (const Ffv1Writer::Error& error) {
    throw Failure(kFailedStatus, path_ + ": cannot be written: " + error.what() + ".");
  }
}

void OutputVideo::write(const cv::Mat& frame) {
  writing([&] {
    if (!writer_) writer_.emplace(temporary_, container_, frame.size(), framesPerSecond_);
    writer_->write(frame);
  });
  if (!live_) written_ = extended(written_, frame);
}

void OutputVideo::commit() {
  CV_Assert(writer_.has_value());
  writing([this] { writer_->finish(); });
  if (fsync(descriptor_.number()) != 0) throw fileFailure(path_, "written");
  if (!live_) readBack();
  rename();
  committed_ = true;
}

void OutputVideo::readBack() const {
  FrameReader reader(temporary_);
  Digest read{};
  for (cv::Mat frame = reader.read(); !frame.empty(); frame = reader.read()) {
    failIfStopped();
    read = extended(read, frame);
  }
  if (read != written_)
    throw Failure(kFailedStatus, path_ + ": does not read back as it was written, so it was removed.");
}

void OutputVideo::rename() const {
  const char* const from = temporary_.c_str();
  if (force_ ? std::rename(from, path_.c_str()) != 0 : !cli::renameWithoutReplacing(from, path_.c_str()))
    throw fileFailure(path_, "written");
  unlink(from);
}

}  // namespace chaoscrypt::video
