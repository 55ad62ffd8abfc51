// Reads the sealed pieces of a veiled video, from its frames or its sidecar. It needs no key.
#pragma once

#include <deque>

#include "job/video/notice.hpp"
#include "job/video/recording.hpp"

namespace chaoscrypt::job::video {

struct Carried {
  /// With a sidecar, `shown` is of as many frames as the label names.
  veiled_video::Run run;
  std::optional<veiled_video::Label> label;  ///< Of a whole piece whose label is sound.
  bool shows = true;                         ///< False for a sidecar alone.
  /// If they are asked for: the frames as track 0, and the sound beside them as track 1.
  std::vector<videoio::Packet> packets;
};

enum class Packets { Skipped, Kept };

class PieceReader {
 public:
  /// `more` are the paths of the segments that follow.
  PieceReader(Recording first, std::vector<std::string> more, videoio::SourceOptions options,
              Packets packets);

  std::optional<Carried> next();
  /// The one that is being read.
  const Recording& recording() const { return recording_; }

 private:
  std::optional<videoio::Packet> nextFrame();
  std::optional<Carried> fromFrames();
  std::optional<Carried> fromSidecar();
  std::optional<Carried> fromBytes();
  void goOn() const { Run{{}, options_.stopped}.goOn(); }
  void skipToLabel();

  Recording recording_;
  std::deque<std::string> more_;
  videoio::SourceOptions options_;
  bool withPackets_;
  veiled_video::Gatherer gatherer_;
  std::deque<Carried> ready_;
  std::vector<videoio::Packet> packets_;
  std::uint64_t offset_ = 0;  ///< In the sidecar, or the broken file.
  std::uint64_t frames_ = 0;
};

}  // namespace chaoscrypt::job::video
