// Follows a detector's boxes from frame to frame, and covers the frames in which it lost them.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "detect/tracking/steadier.hpp"
#include "detect/tracking/tracked_box.hpp"

namespace chaoscrypt::detect {

/// In frames.
struct TrackSettings {
  struct Reach {
    int hold = 0;  ///< A thing stays covered so long after it was last found.
    int back = 0;  ///< And so long before it is found.
  };

  Reach reach;
  Reach lone;        ///< For a box that no other frame confirms.
  int patience = 0;  ///< A thing that is lost for longer starts a new track.
  int delay = 0;     ///< Boxes come this much later than their frames. It is at least `reach.back`.
};

enum class Looked : std::uint8_t {
  Searched,
  Passed,   ///< The frame was not searched.
  Blinded,  ///< Nor does any of it show.
};

/// Frames between two in which a thing was found. It was looked for in them, or has moved too far to be sure
/// of its way.
struct Gap {
  std::uint64_t first;
  std::uint64_t last;
  bool covered;  ///< Each of them has a box where the thing would be on its direct way.
};

struct TrackSummary {
  std::uint64_t id = 0;
  std::string label;
  std::uint64_t first = 0;  ///< The first and last frame in which it was found.
  std::uint64_t last = 0;
  std::uint64_t finds = 0;
  std::vector<Gap> gaps;
};

class Tracker {
 public:
  explicit Tracker(TrackSettings settings) : settings_(settings) {}

  /// The next frame's boxes. Returns whether any track is found, or not lost.
  bool add(const std::vector<Box>& boxes, Looked looked = Looked::Searched);
  /// There are no more frames.
  void finish() { finished_ = true; }

  /// Where each track that is not given up should be in the next frame.
  std::vector<Rect> expected() const;
  /// The boxes of the last frame that continue no track.
  std::vector<Box> newcomers() const;

  /// Whether the oldest frame that has not been taken has all its boxes.
  bool ready() const;
  /// They are steadied, and each holds the box that was found.
  std::vector<TrackedBox> take();
  /// Those that no later frame can continue, each once.
  std::vector<TrackSummary> takeEnded();

 private:
  struct Sighting {
    std::int64_t frame;
    Box box;
    double speedX;  ///< Pixels a frame.
    double speedY;
  };
  struct Track {
    TrackSummary summary;
    std::deque<Sighting> sightings;  ///< From the last one that the steadier can still ask for.
    std::vector<Rect> guesses;       ///< The outlines that were taken since the last of those.
    Steadier steadier;
    bool lost = false;
    bool blinded = false;  ///< Since it was last found.
  };

  std::optional<double> distanceTo(const Track& track, const Box& box) const;
  void extend(Track& track, const Box& box) const;
  bool hasCoveredWay(const Track& track, const Rect& end) const;
  std::optional<TrackedBox> boxAt(const Track& track, std::int64_t frame) const;

  TrackSettings settings_;
  std::vector<Track> tracks_;
  std::int64_t added_ = 0;
  std::int64_t taken_ = 0;
  std::uint64_t lastId_ = 0;
  bool finished_ = false;
};

}  // namespace chaoscrypt::detect
