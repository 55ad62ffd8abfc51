// Writes lossless FFV1 through FFmpeg.
#pragma once

#include <cstdint>
#include <memory>
#include <opencv2/core.hpp>
#include <stdexcept>
#include <string>

struct AVCodecContext;
struct AVFormatContext;
struct AVFrame;
struct AVPacket;

namespace chaoscrypt::apps::video {

/// Writes BGR frames exactly. cv::VideoWriter cannot: it drops the last row or column of an odd size, and
/// reports no failure to write, such as a full disk.
class Ffv1Writer {
 public:
  /// Holds FFmpeg's words for the cause.
  struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
  };

  /// `container` is FFmpeg's name for it.
  Ffv1Writer(const std::string& path, const char* container, cv::Size size, double framesPerSecond);

  void write(const cv::Mat& frame);
  /// Writes the index. Without it the frames are still there, but a player cannot seek.
  void finish();

 private:
  struct Free {
    void operator()(AVFormatContext* file) const;
    void operator()(AVCodecContext* encoder) const;
    void operator()(AVFrame* frame) const;
    void operator()(AVPacket* packet) const;
  };

  void encode(const AVFrame* frame);

  std::unique_ptr<AVFormatContext, Free> file_;
  std::unique_ptr<AVCodecContext, Free> encoder_;
  std::unique_ptr<AVFrame, Free> frame_;
  std::unique_ptr<AVPacket, Free> packet_;
  std::int64_t frames_ = 0;
};

}  // namespace chaoscrypt::apps::video
