// Chooses what to cover in each frame.
#pragma once

#include <deque>
#include <optional>

#include "face_finder.hpp"
#include "region_track.hpp"

namespace chaoscrypt::apps::video {

struct CoverageOptions {
  std::vector<std::string> regions;  ///< As text, for every frame.
  std::string trackFile;
  std::optional<FaceOptions> faces;
  int holdFrames = 5;        ///< A face's place stays covered this long, which bridges short misses.
  bool coverMissed = false;  ///< A frame in which no face is found is covered whole.
};

/// What to cover in each frame: the union of all that the options name, or without any, everything.
class Coverage {
 public:
  struct Choice {
    std::vector<Rect> regions;  ///< Clipped to the frame, and none empty.
    bool faceMissed = false;
  };

  explicit Coverage(CoverageOptions options);

  /// Takes the frames in order.
  Choice next(const cv::Mat& frame);
  /// Warns of regions that the video never reached.
  void finish() const;

 private:
  CoverageOptions options_;
  std::vector<Rect> fixed_;
  std::optional<RegionTrack> track_;
  FaceFinder findFaces_;
  std::deque<std::vector<Rect>> recentFaces_;
  std::uint64_t frames_ = 0;
};

}  // namespace chaoscrypt::apps::video
