// Reads a regions file from a pipe as it comes, so that a user's own detector can run beside the video.
#pragma once

#include <deque>

#include "detect/tracking/track_file.hpp"

namespace chaoscrypt::detect {

/// Whether it is "-" or a path for a pipe, a socket or a terminal.
bool isRegionPipe(const std::string& path);

/// The lines come in the order of their first frames. A frame has all its boxes once a line says that it is
/// done, or starts at a later one.
class RegionPipe {
 public:
  /// It does not wait for a writer.
  explicit RegionPipe(const std::string& path);

  /// Takes what has come, after waiting up to so long for anything. Returns whether anything has.
  bool listen(int milliseconds);

  /// The frames before this one have all their boxes.
  std::uint64_t completeBefore() const { return completeBefore_; }
  /// What has come and is not yet taken, in order.
  std::deque<TimedRegion>& regions() { return regions_; }
  bool isMot() const { return lines_.isMot(); }
  const std::string& name() const { return name_; }

  /// Whether anything has been taken from it.
  bool isRead() const { return begun_ || ended_; }
  /// Nothing more will come, since the pipe is closed or has a fault.
  bool hasEnded() const { return ended_; }
  const std::optional<FileError>& fault() const { return fault_; }

 private:
  void takeLines();
  void take(const RegionLines::Line& line);

  std::string name_;
  Descriptor pipe_;
  RegionLines lines_;
  std::string unread_;
  bool begun_ = false;
  bool afterReturn_ = false;
  std::deque<TimedRegion> regions_;
  std::uint64_t completeBefore_ = 0;
  std::uint64_t lastLineEnd_ = 0;
  bool saysDone_ = false;
  bool ended_ = false;
  std::optional<FileError> fault_;
};

}  // namespace chaoscrypt::detect
