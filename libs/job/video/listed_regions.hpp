// Gives each frame the boxes that a regions file or pipe lists for it.
#pragma once

#include <memory>

#include "detect/tracking/region_pipe.hpp"
#include "job/video/frame_cover.hpp"
#include "job/video/notice.hpp"
#include "videoio/frame_reader.hpp"

namespace chaoscrypt::job::video {

/// How a file of regions counts frames.
enum class FrameNumbers {
  Unsaid,  ///< As Stored, but another tool's file is refused where the two differ.
  Stored,  ///< Each frame of the source once.
  Timed,   ///< At the frame rate, repeating and dropping frames, as FFmpeg does when it writes pictures.
};

/// A file, which is read at once, or a pipe, which serves one pass over one video. Copies share it.
class RegionSource {
 public:
  /// "-" is standard input.
  explicit RegionSource(const std::string& path);

 private:
  friend class ListedRegions;
  std::shared_ptr<const detect::TrackFile> file_;
  std::shared_ptr<detect::RegionPipe> pipe_;
};

class ListedRegions {
 public:
  ListedRegions(RegionSource source, FrameNumbers numbers, const Run& run);

  /// Takes the frames in order, each with the time at which the next starts. None if its boxes are not known,
  /// which only a live source goes on from.
  std::optional<std::vector<detect::TrackedBox>> boxesOf(const videoio::Frame& frame, std::int64_t end,
                                                         videoio::FrameReader& reader);

  /// At the end: why the regions do not fit the video.
  std::optional<FileError> failure(const videoio::Demuxer& source) const;

 private:
  void checkFile(const videoio::Frame& frame) const;
  bool await(std::uint64_t first, std::uint64_t last, videoio::FrameReader& reader);
  bool isMot() const { return source_.pipe_ ? source_.pipe_->isMot() : source_.file_->mot; }

  RegionSource source_;
  FrameNumbers numbers_;
  const Run& run_;
  std::uint64_t frames_ = 0;
  std::uint64_t lastNumber_ = 0;
  std::size_t next_ = 0;  ///< In a file.
  std::vector<detect::TimedRegion> active_;
  std::optional<FileError> broken_;
};

}  // namespace chaoscrypt::job::video
