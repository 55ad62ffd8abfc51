// Makes the pieces of several recordings into those of one, in which each goes on where the last has ended.
#pragma once

#include "job/video/veiled/audit.hpp"

namespace chaoscrypt::job::video {

/// Whether one description of the tracks serves the packets of both.
bool areAlike(const std::vector<videoio::Fields>& a, const std::vector<videoio::Fields>& b);

class Joiner {
 public:
  /// The pieces that follow are of the next recording, which lies in the file `name`.
  void begin(const std::string& name, bool isLast);
  /// `pictures` is the track that shows. Throws for a recording whose tracks differ from the first one's.
  void add(Opened& opened, std::size_t pictures);

  /// What is added to the current recording's times.
  std::int64_t shift() const { return shift_; }

 private:
  bool fitsAfterTheLast(const videoio::Packet& packet, std::size_t pictures);

  std::string name_;
  bool isLast_ = false;
  bool starts_ = false;
  std::optional<veiled_video::Piece> first_;  ///< Without its packets.
  std::uint64_t index_ = 0;
  std::int64_t end_ = 0;
  std::int64_t shift_ = 0;
  bool follows_ = false;
  std::optional<std::int64_t> firstKey_;         ///< Its pts.
  std::map<std::size_t, std::int64_t> reached_;  ///< By each track, in its ticks.
  std::map<std::size_t, std::int64_t> taken_;    ///< The same at the end of the last recording.
};

}  // namespace chaoscrypt::job::video
