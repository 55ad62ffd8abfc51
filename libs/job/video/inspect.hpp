// What anyone can read of an encrypted video without a key. None of it is verified.
#pragma once

#include "job/video/open.hpp"

namespace chaoscrypt::job::video {

struct Facts {
  struct Pieces {
    bool sidecar = false;
    bool publicSound = false;
    std::uint64_t first = 0;  ///< Its index.
    std::uint64_t count = 0;
    std::uint64_t frames = 0;
    std::uint64_t bytes = 0;
    std::int64_t start = 0;
    std::int64_t end = 0;
    bool whole = false;
  };

  int version = 0;
  int width = 0;  ///< 0 for a sidecar alone.
  int height = 0;
  std::vector<SlotInfo> slots;
  std::optional<Pieces> pieces;  ///< Of the veiled form.
  std::optional<Period> period;  ///< Of a recorder's segment, by its name.

  /// Whether it looks like the next segment of that recording.
  bool follows(const Facts& last) const {
    return pieces && last.pieces && pieces->first == last.pieces->first + last.pieces->count &&
           pieces->start == last.pieces->end;
  }
};

Facts inspect(const std::string& input, const videoio::SourceOptions& options);

}  // namespace chaoscrypt::job::video
