// Seals the source's pieces again, each with the newly painted frames that it shows.
#pragma once

#include "job/video/revise/replay.hpp"
#include "job/video/veiled/piece_output.hpp"

namespace chaoscrypt::job::video {

/// Of a range it keeps only the packets that its frames need, and the sound within it if that is public.
class Original {
 public:
  struct Options {
    SealingKeys* keys = nullptr;  ///< Null for the keys that open the old pieces.
    std::size_t pictures = 0;     ///< The source's track.
    std::optional<int> sound;     ///< The one that is public.
    PaintStyle paint = PaintStyle::Frosted;
  };
  /// One piece, and the coded frames that carry it.
  struct Sealed {
    Bytes piece;
    std::vector<videoio::Packet> frames;
  };

  Original(const Opening& job, const Options& options) : job_(job), options_(options) {}

  void addPiece(const Opened& opened);
  /// `end` is when the frame ends. Returns whether it must be a key frame.
  bool addFrame(const Replay::Shown& shown, std::int64_t end);
  /// In the order of the frames.
  void addCoded(videoio::Packet frame);
  /// There are no more frames.
  void finish();
  /// The next piece that is complete.
  std::optional<Sealed> take();

  /// The times of the pictures that it has sealed.
  std::int64_t start() const { return start_; }
  std::int64_t end() const { return end_; }

 private:
  struct Group {
    veiled_video::Piece piece;
    Sealer sealer;
    Asked asked;
    SealedCovers covers{};
    std::vector<videoio::Packet> coded{};
  };

  void trim(Group& group, bool isLast) const;
  void measure(const Group& group);

  const Opening& job_;
  Options options_;
  veiled_video::RecordingId id_ = veiled_video::newRecordingId();
  std::deque<Group> waiting_;  ///< None of their frames has come.
  std::deque<Group> groups_;
  bool finished_ = false;
  std::optional<std::uint64_t> index_;
  std::optional<std::int64_t> shownStart_;
  std::int64_t shownEnd_ = 0;
  std::int64_t lastNeeded_ = 0;  ///< A packet's number.
  std::int64_t start_ = INT64_MAX;
  std::int64_t end_ = INT64_MIN;
};

}  // namespace chaoscrypt::job::video
