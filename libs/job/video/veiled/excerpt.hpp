// Follows the pieces of an excerpt: what decodes of them, the times that they show, and what lies outside
// those.
#pragma once

#include "job/video/open.hpp"

namespace chaoscrypt::job::video {

class Excerpt {
 public:
  enum class Use {
    Own,        ///< The holder of the key reads it, and gets the sound to where it asked.
    HandedOver  ///< Nothing may lie outside the pictures' times.
  };

  Excerpt(const OpenOptions& options, Use use) : options_(options), use_(use) {}

  /// Takes the pieces in order. For a range, it takes out all that belongs to other times or to the whole
  /// recording.
  void add(veiled_video::Piece& piece);

  /// As the function of that name.
  void refuseExcess(const std::string& name) const;

  std::size_t pictures() const { return pictures_.value(); }
  std::uint64_t frames() const { return frames_; }
  std::int64_t start() const { return start_; }
  std::int64_t end() const { return end_; }

 private:
  const OpenOptions& options_;
  Use use_;
  std::optional<std::size_t> pictures_;   ///< The track that shows.
  std::optional<std::int64_t> firstKey_;  ///< Its pts.
  bool trims_ = false;
  std::uint64_t frames_ = 0;
  std::int64_t start_ = INT64_MAX;
  std::int64_t end_ = INT64_MIN;
};

/// Throws if these times reach more than a second beyond the range, unless the options allow that.
void refuseExcess(const std::string& name, std::int64_t start, std::int64_t end, const OpenOptions& options);

/// Gives a piece's packets the times of its label.
class PacketTimes {
 public:
  PacketTimes(const veiled_video::Piece& piece, std::size_t pictures);

  std::int64_t timeOf(const videoio::Packet& packet, std::int64_t ticks) const {
    return ticks == videoio::kNoTime ? piece_.label.start : lengthOf(packet, ticks) + offset_;
  }
  std::int64_t lengthOf(const videoio::Packet& packet, std::int64_t ticks) const {
    return videoio::microseconds(ticks, videoio::tickOf(piece_.tracks[packet.track]));
  }

 private:
  const veiled_video::Piece& piece_;
  std::int64_t offset_;
};

/// Marks it as trimmed. The bytes between the packets can hold anything of the recording, such as a preview
/// or a place.
void keepOnlyPackets(veiled_video::Piece& piece);

}  // namespace chaoscrypt::job::video
