#pragma once

#include <optional>
#include <string>

#include "ffv1_writer.hpp"
#include "files/output_file.hpp"
#include "frame_digest.hpp"

namespace chaoscrypt::video {

/// A video that gets its name only once it is complete.
class OutputVideo {
 public:
  /// Only checks the name, so that a bad one is refused before a passphrase is typed. `input` is never
  /// replaced.
  OutputVideo(std::string path, const std::string& input, bool force);
  OutputVideo(const OutputVideo&) = delete;
  OutputVideo& operator=(const OutputVideo&) = delete;
  ~OutputVideo();

  /// Makes the temporary file. The frames of a live source are kept on failure, since they exist nowhere
  /// else, and are not read back, which would take as long again.
  void start(cli::Access access, double framesPerSecond, bool live);
  /// The first frame sets the size.
  void write(const cv::Mat& frame);
  void commit();

 private:
  template <class Work>
  void writing(Work&& work);
  void readBack() const;
  void rename() const;

  std::string path_;
  std::string temporary_;
  const char* container_;
  bool force_;
  cli::Descriptor descriptor_;
  double framesPerSecond_ = 0;
  bool live_ = false;
  bool committed_ = false;
  std::optional<Ffv1Writer> writer_;
  Digest written_{};
};

}  // namespace chaoscrypt::video
