// Verifies the footage that is to be revised, and notes what must be known before it is decoded.
#pragma once

#include "job/video/open.hpp"
#include "job/video/revise/track_list.hpp"

namespace chaoscrypt::job::video {

struct Survey {
  /// Throws for footage that is not veiled, or not as it was sealed.
  explicit Survey(const Opening& job);

  std::string name;
  std::vector<videoio::Fields> tracks;  ///< The source's.
  std::size_t pictures = 0;             ///< The track that shows.
  std::int64_t start = 0;               ///< The source's time of the first piece.
  bool hasSidecar = false;
  bool showsPanorama = false;
  bool lacksCovers = false;  ///< Some piece does not say what was painted.
  PaintStyle paint = PaintStyle::Frosted;
  std::set<std::string> series;
  TrackList list;  ///< Of the sealed tracks in the range.
  Verdict verdict;
};

}  // namespace chaoscrypt::job::video
