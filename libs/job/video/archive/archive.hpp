// Finds an archive's footage by the time of day. None of what it tells is verified: origin.hpp does that.
#pragma once

#include <vector>

#include "job/video/archive/index.hpp"

namespace chaoscrypt::job::video::archive {

struct Listing {
  /// In the order of recording, which is that of their times unless the clock was set back.
  std::vector<Segment> segments;
  std::vector<Outage> outages;
  /// The end of the last segment that the recorder has deleted, if the span reaches back to that.
  std::optional<std::int64_t> deletedUntil;
  bool rebuilt = false;  ///< The index is lost or damaged, so this was read from the segments themselves.
};

/// Throws NotEncrypted for a folder with neither an index nor a segment.
Listing list(const std::string& folder, const Span& span = {});

/// The same from an index that has been read.
Listing list(const Index& index, const Span& span);

/// The same from the segments' names and lengths alone.
Listing rebuild(const std::string& folder, const Span& span = {});

/// In the order of their names.
std::vector<std::string> namesIn(const std::string& folder);

/// Whether the index beside this file says that it mayBeCutShort().
bool mayBeCutShort(const std::string& path);

}  // namespace chaoscrypt::job::video::archive
