#pragma once

#include <functional>
#include <opencv2/core.hpp>
#include <string>

#include "chaoscrypt/image.hpp"

namespace chaoscrypt::kit {

/// Throws a Failure unless the name has an image format's extension and its folder can be written. Call it
/// before long work.
void requireImagePath(const std::string& path);
void writeImage(const std::string& path, const cv::Mat& image);
/// For a chart.
void writeImage(const std::string& path, Image rgb);

/// Takes BGR frames of one size. A path that ends in .mp4, .mkv, .avi, .mov or .webm is a video. One with %d
/// or %05d and an image extension names numbered frames; so does one with an image extension alone, which
/// gets a number before it. Any other is a folder of numbered PNG frames.
class FrameSink {
 public:
  FrameSink(const std::string& path, cv::Size size, double framesPerSecond);
  void write(const cv::Mat& frame);
  /// Closes a video, and throws a Failure unless it holds every frame.
  void finish();

 private:
  std::function<void(const cv::Mat&)> write_;
  std::function<void(long)> finish_;
  long frames_ = 0;
};

}  // namespace chaoscrypt::kit
