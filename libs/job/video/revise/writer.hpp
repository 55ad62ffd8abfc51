// Codes a revision's painted frames, and writes them with their sound and, unless it is left out, the
// original.
#pragma once

#include "job/video/revise/original.hpp"
#include "job/video/revise/revise.hpp"

namespace chaoscrypt::job::video {

class RevisionWriter {
 public:
  /// It observes `replay`.
  RevisionWriter(const Opening& job, const Survey& survey, const ReviseOptions& options, SealingKeys* keys,
                 Replay& replay);
  RevisionWriter(const RevisionWriter&) = delete;
  RevisionWriter& operator=(const RevisionWriter&) = delete;

  /// Once it is painted.
  void add(const Replay::Shown& shown);
  void finish();
  void commit() { output_->commit(); }

  const std::optional<Original>& original() const { return original_; }

 private:
  void start(const videoio::Frame& first);
  void addSound(const videoio::Packet* packet);
  void write(std::vector<videoio::Packet> frames, bool areLast);
  std::vector<videoio::Packet> takeSound(std::int64_t until);

  const Opening& job_;
  const Survey& survey_;
  const ReviseOptions& options_;
  const videoio::Demuxer& source_;
  videoio::Fraction tick_;
  std::optional<int> soundTrack_;
  std::optional<videoio::PublicSound> sound_;
  std::deque<videoio::Packet> waitingSound_;
  std::optional<Original> original_;
  std::optional<videoio::Encoder> encoder_;
  std::optional<PieceOutput> output_;
  std::int64_t start_ = 0;  ///< The source's time, as are the next two.
  std::int64_t end_ = 0;
  std::int64_t lastKey_ = 0;
};

}  // namespace chaoscrypt::job::video
