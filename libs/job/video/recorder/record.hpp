// Records a camera into an archive until it is told to stop, whatever happens to the camera.
#pragma once

#include "job/video/archive/writer.hpp"
#include "job/video/hide.hpp"

namespace chaoscrypt::job::video {

struct RecordOptions {
  /// An RTSP address, a camera, or a pipe that is fed in real time. The end of a pipe ends the run.
  std::string source;
  archive::WriterOptions archive;
  CoverOptions cover;
  HideOptions hide;
  std::int64_t segment = 300 * videoio::kSecond;
  /// A camera that sends no picture for so long is connected to afresh.
  std::int64_t patience = 5 * videoio::kSecond;
  std::vector<std::string> views;  ///< RTSP addresses and HLS playlists.
};

/// Throws when the archive cannot be written any further.
void record(const RecordOptions& options, SealingKeys& keys, const Run& run);

}  // namespace chaoscrypt::job::video
