// Cuts each track wherever the tracker may have gone over to another person, so that whoever chooses one
// part of a track shows one person.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "job/video/frame_cover.hpp"

namespace chaoscrypt::job::video {

/// The part that each of a frame's tracks is in, from 1.
using PartNumbers = std::map<std::uint64_t, std::uint64_t>;

/// A part begins where two tracks meet, where they separate, where a lost track comes back, and at a cut from
/// one shot to another.
class TrackParts {
 public:
  /// Takes frames of Pixels::Yuv, in order. `time` is in microseconds.
  PartNumbers add(const videoio::Frame& frame, const FrameCover& cover, std::int64_t time);

 private:
  struct Track {
    std::uint64_t part = 0;
    std::uint64_t lastFrame = 0;
    std::int64_t lastTime = 0;
    std::set<std::uint64_t> met;  ///< The tracks that it is too near to.
  };

  bool isCut(const videoio::Frame& frame);

  std::map<std::uint64_t, Track> tracks_;
  std::vector<int> lights_;  ///< Of the last frame, on a coarse grid.
  std::uint64_t frames_ = 0;
};

}  // namespace chaoscrypt::job::video
