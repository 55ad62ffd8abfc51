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
  Rect rect;
  std::size_t line = 0;
};

struct TrackFile {
  std::vector<TimedRegion> regions;  ///< In order of the first frame, and not empty.
  bool mot = false;                  ///< Another tool has numbered its frames.
};

/// Lines of "FIRST[-LAST] X,Y,W,H", or of MOT's "frame,id,left,top,width,height,...", in any order. Throws
/// BadArgument, with the line.
TrackFile readTrackFile(const InputFile& file);

struct FrameCover {
  std::uint64_t frame;
  Cover cover;
};
/// One track, as a paragraph of such a file.
std::string trackText(const TrackSummary& track, const std::vector<FrameCover>& covers);

}  // namespace chaoscrypt::detect
