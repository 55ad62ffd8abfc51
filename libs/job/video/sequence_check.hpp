// Checks the order of the frames or pieces.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "chaoscrypt/video_frames.hpp"
#include "job/video/notice.hpp"

namespace chaoscrypt::job::video {

/// Finds frames that are missing, repeated, out of order or from another video. It keeps one entry for each
/// break in the sequence, so a sound video of any length takes one.
class SequenceCheck {
 public:
  /// `noun` is "frame" or "piece".
  explicit SequenceCheck(std::string noun) : noun_(std::move(noun)) {}

  /// `position` counts the frames of the file, and rises with each call.
  void add(std::uint64_t position, const FrameStamp& stamp);
  struct Ends {
    bool start;
    bool end;
  };
  /// The video is the one that has the most frames in the file. It must have the `needed` ends.
  std::vector<Notice> faults(Ends needed) const;
  bool isUnbroken() const { return runs_.size() <= 1; }

 private:
  struct Run {
    std::uint64_t position;
    std::uint64_t count;
    VideoId video;
    std::uint64_t index;
    bool reachesEnd;
  };

  VideoId mainVideo() const;

  std::string noun_;
  std::vector<Run> runs_;
};

}  // namespace chaoscrypt::job::video
