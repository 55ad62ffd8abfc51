// Writes a video, and checks it by reading it back.
#pragma once

#include <optional>
#include <string>

#include "chaoscrypt/video_frames.hpp"
#include "ffv1_writer.hpp"
#include "shell/output_file.hpp"

namespace chaoscrypt::apps::video {

/// Throws a Failure if a signal has asked the program to stop.
void failIfStopped();

/// A video that gets its name only once it is complete.
class OutputVideo {
 public:
  /// Only checks the name, so that a bad one is refused before a passphrase is typed. No input is replaced.
  OutputVideo(const Arguments& arguments, const std::string& input);
  OutputVideo(const OutputVideo&) = delete;
  OutputVideo& operator=(const OutputVideo&) = delete;
  ~OutputVideo();

  /// Makes the temporary file. The frames of a live source are kept on failure, since they exist nowhere
  /// else, and are not read back, which would take as long again.
  void start(Access access, double framesPerSecond, bool live);
  /// The first frame sets the size.
  void write(ConstImageView frame);
  void commit();

 private:
  template <class Work>
  void writing(Work&& work);

  std::string path_;
  const char* container_;
  bool force_;
  std::optional<OutputFile> file_;
  double framesPerSecond_ = 0;
  bool live_ = false;
  bool committed_ = false;
  std::optional<Ffv1Writer> writer_;
  FrameDigest written_{};
};

}  // namespace chaoscrypt::apps::video
