// Follows a detector's boxes from frame to frame, and covers the frames in which it lost them.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "detect/box.hpp"

namespace chaoscrypt::detect {

/// In frames.
struct TrackSettings {
  int hold = 0;       ///< A face stays covered so long after it was last found.
  int reachBack = 0;  ///< And so long before it is found. Covers come this much later than their frames.
  int patience = 0;   ///< A face that is lost for longer starts a new track.
};

/// How a frame was searched. A quick search loses only a face that a quick search has found.
enum class Search : std::uint8_t { None, Quick, Thorough };

struct Cover {
  std::uint64_t track;
  Rect rect;   ///< It can reach outside the picture.
  bool found;  ///< By the detector, in this frame.
};

/// Frames in which a face was looked for and not found, between two in which it was.
struct Gap {
  std::uint64_t first;
  std::uint64_t last;
  bool covered;  ///< All of them.
};

struct TrackSummary {
  std::uint64_t id = 0;     ///< From 1.
  std::uint64_t first = 0;  ///< The first and last frame in which it was found.
  std::uint64_t last = 0;
  std::uint64_t finds = 0;
  std::vector<Gap> gaps;
};

class Tracker {
 public:
  explicit Tracker(TrackSettings settings) : settings_(settings) {}

  /// The next frame's boxes. Returns whether any track is found, or not lost.
  bool add(const std::vector<Rect>& boxes, Search search = Search::Thorough);
  /// There are no more frames.
  void finish() { finished_ = true; }

  /// Whether the oldest frame that has not been taken has all its covers.
  bool ready() const;
  std::vector<Cover> take();
  /// Those that no later frame can continue, each once.
  std::vector<TrackSummary> takeEnded();

 private:
  struct Sighting {
    std::uint64_t frame;
    Rect rect;
    double speedX;  ///< Pixels a frame.
    double speedY;
  };
  struct Track {
    TrackSummary summary;
    std::deque<Sighting> sightings;  ///< From the last one at or before the frame that is next taken.
    bool lost = false;
    bool foundQuickly = false;
  };

  void extend(Track& track, const Rect& box) const;
  std::optional<Cover> coverOf(const Track& track) const;

  TrackSettings settings_;
  std::vector<Track> tracks_;
  std::uint64_t added_ = 0;
  std::uint64_t taken_ = 0;
  std::uint64_t lastId_ = 0;
  bool finished_ = false;
};

}  // namespace chaoscrypt::detect
