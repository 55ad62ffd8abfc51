// This program's words for what a job tells of frames, pieces and times.
#pragma once

#include "job/video/open.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::apps::video {

/// Such as "3 frames".
std::string countText(std::uint64_t count, const std::string& noun = "frame");

/// A sentence on the times of day, after a space; or nothing.
std::string periodsText(const std::vector<job::video::Period>& periods);

/// Such as "45 frames, complete, in order and as they were sealed."
std::string verdictText(const job::video::Verdict& verdict);

/// Prints at once, for whoever follows a recording's log: to standard output, unless a result may be going
/// there.
class Report {
 public:
  Report(const Arguments& arguments, const std::string& source);

  /// A log that cannot be written must not end a recording. It fails the run afterwards.
  void line(const std::string& text) const;
  void tell(const job::video::Notice& notice) const;

 private:
  std::string source_;
  bool toErrors_;
};

}  // namespace chaoscrypt::apps::video
