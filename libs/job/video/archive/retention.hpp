// When a recorder deletes its oldest segments.
#pragma once

#include "job/video/archive/segment.hpp"

#include <deque>

namespace chaoscrypt::job::video::archive {

/// In bytes.
struct Disk {
  std::uint64_t size = 0;
  std::uint64_t free = 0;

  static Disk of(const std::string& folder);
  bool isFull() const { return free < (512 << 10); }
};

/// With any of these set, it also deletes to keep the disk from filling up.
struct Retention {
  std::optional<std::int64_t> age;    ///< In microseconds.
  std::optional<std::uint64_t> size;  ///< Of all segments, in bytes.
  std::optional<std::uint64_t> free;  ///< To be left on the disk.

  bool deletes() const { return age || size || free; }
  /// How many of the oldest are to go now. `bytes` are those of all, with the unfinished one.
  std::size_t due(const std::deque<Segment>& kept, std::uint64_t bytes, const Disk& disk,
                  std::int64_t now) const;
};

}  // namespace chaoscrypt::job::video::archive
