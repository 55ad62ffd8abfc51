// Reads the file of --regions.
#pragma once

#include <cstdint>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "chaoscrypt/region.hpp"

namespace chaoscrypt::apps::video {

/// A file of regions that move. Each line is "FRAME X,Y,W,H" or "FIRST-LAST X,Y,W,H", in order of the first
/// frame. It is read as the video goes.
class RegionTrack {
 public:
  /// Checks the whole file first, so that a bad line cannot end a recording.
  explicit RegionTrack(std::string path);

  /// `frame` rises with each call.
  std::vector<Rect> at(std::uint64_t frame);
  /// The first frame of a line that has not come into effect.
  std::optional<std::uint64_t> unused() const;

 private:
  struct Entry {
    std::uint64_t first = 0;
    std::uint64_t last = 0;
    Rect rect;
  };

  void advance();

  std::string path_;
  std::ifstream file_;
  std::uint64_t line_ = 0;
  std::optional<Entry> next_;
  std::vector<Entry> active_;
};

}  // namespace chaoscrypt::apps::video
