// Writes a lossless video, and checks it by reading it back.
#pragma once

#include <optional>
#include <string>

#include "chaoscrypt/video_frames.hpp"
#include "job/video/destination.hpp"
#include "videoio/encoder.hpp"
#include "videoio/muxer.hpp"

namespace chaoscrypt::job::video {

/// FFmpeg's name for it. Throws for one that cannot hold FFV1.
std::string losslessContainer(const std::string& path);

class LosslessOutput {
 public:
  /// A live recording is not read back, which would take as long again.
  LosslessOutput(const Outputs& outputs, const videoio::Demuxer& source, Destination::Kind kind);

  /// The first frame sets the size. `like` gives the time, aspect and colours.
  void write(ConstImageView pixels, const videoio::Frame& like);
  void commit();
  /// AVI holds a frame rate, and neither times nor colour tags.
  bool isAvi() const { return container_ == "avi"; }

 private:
  void encode(const videoio::Frame* frame);

  const Run& run_;
  std::string container_;
  Destination destination_;
  bool checked_;
  videoio::Timing timing_;
  std::int64_t origin_;
  std::optional<videoio::Encoder> encoder_;
  std::optional<videoio::Muxer> muxer_;
  std::int64_t frames_ = 0;
  FrameDigest written_{};
};

}  // namespace chaoscrypt::job::video
