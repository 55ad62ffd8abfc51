// Reads a video or a camera.
#pragma once

#include <cstdint>
#include <opencv2/videoio.hpp>
#include <string>

#include "chaoscrypt/video_frames.hpp"

namespace chaoscrypt::apps::video {

inline ConstImageView viewOf(const cv::Mat& frame) {
  return {{frame.cols, frame.rows, kFrameFormat}, frame.data, frame.step[0]};
}

/// The frames of a video, upright, as 8-bit BGR.
class FrameReader {
 public:
  /// A file, a pipe, "-" for the standard input, or a camera's device.
  explicit FrameReader(const std::string& path);
  /// The constructor's first check, which reads nothing.
  static void requireReadable(const std::string& path);

  /// Empty at the end. A video without a single frame is a Failure.
  cv::Mat read();

  /// Its frames cannot be read a second time.
  bool isLive() const { return live_; }
  double framesPerSecond() const;
  /// At the end: why frames may have been left out, or nothing.
  std::string doubt() const;

 private:
  std::string path_;
  cv::VideoCapture capture_;
  /// A frame that does not decode looks like the end, but more can follow.
  int attempts_ = 32;
  bool live_ = true;
  bool upsideDown_ = false;
  bool skipped_ = false;
  std::uint64_t frames_ = 0;
};

}  // namespace chaoscrypt::apps::video
