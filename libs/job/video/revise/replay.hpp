// Decodes the sealed source in memory, and gives each frame of the range with all that is to be covered in
// it.
#pragma once

#include "job/video/coverage.hpp"
#include "job/video/revise/survey.hpp"
#include "job/video/veiled/footage_reader.hpp"

namespace chaoscrypt::job::video {

/// Whether the options name anything to hide. Coverage takes none for whole frames.
bool namesCover(const CoverOptions& options);

class Replay {
 public:
  struct Shown {
    videoio::Frame frame;
    SealedFrame sealed;  ///< Its cover keeps only what `more` does.
    std::string series;
    std::optional<std::int64_t> clock;
  };
  /// Each gets what has been read, before the frames that come of it. Packets are numbered afresh.
  struct Observer {
    std::function<void(const Opened&)> piece = [](const Opened&) {};
    std::function<void(const videoio::Packet&)> packet = [](const videoio::Packet&) {};
  };

  /// `more` is covered too. It stands in for the cover of pieces that have none sealed.
  Replay(const Opening& job, const Survey& survey, const CoverOptions& more);

  const videoio::Demuxer& source() const { return source_; }
  void observe(Observer observer) { observer_ = std::move(observer); }
  /// None at the end. Throws if the range holds no frame.
  std::optional<Shown> next();
  /// As Coverage::finish.
  void finish(Coverage::Result result, const std::function<void()>& commit);

 private:
  /// What a frame needs to know of the packet that it comes of.
  struct Origin {
    std::optional<std::int64_t> number;  ///< As it was sealed.
    std::int64_t time = 0;
    std::optional<std::int64_t> clockAtZero;
    std::optional<SealedCovers> covers;  ///< Its piece's, without the frames.
    Asked asked;
  };

  std::optional<videoio::Packet> nextPacket();
  void addPiece(Opened opened);
  std::optional<Coverage::Covered> nextFrame();
  std::optional<SealedFrame> takeSealed(const Origin& origin);
  bool fit(videoio::Frame& frame, const SealedFrame& sealed, const SealedCovers& covers);

  const Opening& job_;
  const Survey& survey_;
  std::vector<Rect> keep_;
  std::string searchSeries_;  ///< Empty unless it searches.
  Observer observer_;
  FootageReader pieces_;
  videoio::Demuxer source_;
  videoio::FrameReader frames_;
  std::optional<Coverage> coverage_;
  videoio::Filters scaler_;
  TrackParts parts_;
  FrameRemarks unmatched_;
  std::deque<videoio::Packet> packets_;
  std::map<std::int64_t, Origin> origins_;                                   ///< By the packets' new numbers.
  std::multimap<std::pair<std::string, std::int64_t>, SealedFrame> sealed_;  ///< By series and sealed number.
  std::int64_t numbered_ = 0;
  std::optional<std::int64_t> offset_;  ///< From the frames' times to the labels'.
  std::uint64_t shown_ = 0;
};

}  // namespace chaoscrypt::job::video
