// Chooses what to cover in each frame, and tells what the cover lacks.
#pragma once

#include <deque>
#include <optional>

#include "detect/tracking/track_file.hpp"
#include "faces.hpp"

namespace chaoscrypt::apps::video {

/// What to cover in each frame: the union of all that the options name, or without any, everything.
class Coverage {
 public:
  struct Covered {
    videoio::Frame frame;
    std::vector<Rect> regions;  ///< Clipped to the frame, and none empty.
    std::vector<detect::Cover> faces;
    std::vector<detect::TrackSummary> endedTracks;
  };

  /// Reads all that the options name, so that nothing bad in them can end a recording.
  Coverage(const Arguments& arguments, const Outputs& outputs);
  void start(videoio::FrameReader& reader);

  /// None at the end. It reads ahead by as many frames as faces reach back.
  std::optional<Covered> next();
  std::uint64_t frames() const { return frames_; }

  /// Says what is left to say of the cover and the source, and calls `commit`, unless a gap fails a run that
  /// can be undone and repeated.
  void finish(const std::function<void()>& commit);

 private:
  struct Waiting {
    videoio::Frame frame;
    bool faceMissed;
  };

  void readAhead();
  void addListed(Covered& covered);

  Report report_;
  std::string output_;
  std::vector<Rect> fixed_;
  std::vector<detect::TimedRegion> listed_;
  std::size_t nextListed_ = 0;
  std::vector<detect::TimedRegion> active_;
  std::optional<Faces> faces_;
  bool coverMissed_;
  bool detecting_;
  bool keptAfterGaps_;  ///< The result is there to show them, or is written as it goes.
  videoio::FrameReader* reader_ = nullptr;
  std::deque<Waiting> waiting_;
  bool ended_ = false;
  std::uint64_t frames_ = 0;
  std::uint64_t covered_ = 0;
  FrameRemarks missed_;
};

}  // namespace chaoscrypt::apps::video
