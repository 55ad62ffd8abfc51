#include "frame_reader.hpp"

#include <unistd.h>

#include <climits>
#include <filesystem>

#include "shell/failure.hpp"

namespace chaoscrypt::apps::video {

namespace fs = std::filesystem;

void FrameReader::requireReadable(const std::string& path) {
  if (path != "-" && access(path.c_str(), R_OK) != 0) throw systemFailure(path, "read");
}

FrameReader::FrameReader(const std::string& path) : path_(path) {
  requireReadable(path);
  // With a timeout, a source that pauses would look as if it had ended. To OpenCV 4.6, 0 is no time at all.
  const std::vector<int> patient{cv::CAP_PROP_OPEN_TIMEOUT_MSEC, INT_MAX, cv::CAP_PROP_READ_TIMEOUT_MSEC,
                                 INT_MAX};
  if (path == "-") {
    capture_.open(std::string("pipe:0"), cv::CAP_FFMPEG, patient);
  } else if (fs::is_character_file(path)) {
    attempts_ = 3;  // Each can wait for seconds.
    capture_.open(path, cv::CAP_V4L2);
  } else {
    live_ = !fs::is_regular_file(path);
    // FFmpeg takes whatever stands before a colon for a protocol.
    capture_.open("file:" + path, cv::CAP_FFMPEG, patient);
  }
  if (!capture_.isOpened()) throw Failure(Status::InputOutput, path + ": cannot be read as a video.");
  // Off by default in some versions of OpenCV.
  capture_.set(cv::CAP_PROP_ORIENTATION_AUTO, 1);
  // OpenCV 4.6 turns a phone's upright video the wrong way, and a detector finds no face that is upside down.
  upsideDown_ = cv::getVersionMajor() == 4 && cv::getVersionMinor() == 6 &&
                std::abs(cvRound(capture_.get(cv::CAP_PROP_ORIENTATION_META))) % 180 == 90;
}

cv::Mat FrameReader::read() {
  cv::Mat frame;
  for (int attempt = 0; attempt < attempts_; ++attempt) {
    if (!capture_.read(frame)) continue;
    if (frame.type() != CV_8UC3)
      throw Failure(Status::InputOutput, path_ + ": its frames do not decode to colour.");
    if (upsideDown_) cv::rotate(frame, frame, cv::ROTATE_180);
    skipped_ = skipped_ || attempt > 0;
    ++frames_;
    return frame;
  }
  if (frames_ == 0) throw Failure(Status::InputOutput, path_ + ": holds no frame that can be decoded.");
  return {};
}

double FrameReader::framesPerSecond() const {
  const double rate = capture_.get(cv::CAP_PROP_FPS);
  return rate >= 0.001 && rate <= 1000 ? rate : 25;
}

std::string FrameReader::doubt() const {
  if (skipped_) return "some of its frames could not be decoded";
  // Some containers only give a duration, so the count can be a little off.
  const double announced = capture_.get(cv::CAP_PROP_FRAME_COUNT);
  if (live_ || announced <= static_cast<double>(frames_) + 2) return "";
  return cv::format("it announces about %.0f frames, and %s were decoded", announced,
                    std::to_string(frames_).c_str());
}

}  // namespace chaoscrypt::apps::video
