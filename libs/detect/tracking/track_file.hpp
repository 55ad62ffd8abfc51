// Files of regions that move: our own lines, which a person can edit, and MOT.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "detect/tracking/tracker.hpp"
#include "files/input_file.hpp"

namespace chaoscrypt::detect {

/// Frames count from 0.
struct TimedRegion {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
  TrackedBox tracked;
  std::size_t line = 0;
};

/// Reads lines of "FIRST[-LAST] X,Y,W,H [WORD]...", or of MOT's "frame,id,left,top,width,height,...".
class RegionLines {
 public:
  struct Line {
    std::optional<TimedRegion> region;
    /// From "FRAME done", MOT's "FRAME,done" or "done": no later line has a box for the frames before this.
    std::optional<std::uint64_t> doneBefore;
  };

  /// Failures are about `name`.
  explicit RegionLines(std::string name) : name_(std::move(name)) {}

  /// Throws BadArgument, with the line's number.
  Line read(const std::string& line);
  /// Another tool has numbered the frames.
  bool isMot() const { return mot_.value_or(false); }
  /// About the last line.
  FileError failure(const std::string& message) const;

 private:
  Line parse(const std::string& line);
  void settleKind(bool mot);

  std::string name_;
  std::size_t number_ = 0;
  std::optional<bool> mot_;
};

struct TrackFile {
  std::vector<TimedRegion> regions;  ///< In order of the first frame, and not empty.
  bool mot = false;
};

/// Its lines can be in any order.
TrackFile readTrackFile(const InputFile& file);

/// One track, as a paragraph of such a file. Each region is of one frame, and they are in order.
std::string trackText(const TrackSummary& track, const std::vector<TimedRegion>& regions);

}  // namespace chaoscrypt::detect
