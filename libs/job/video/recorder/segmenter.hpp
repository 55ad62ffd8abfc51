// Cuts what one connection to a camera gives into an archive's segments, and gives them the time of day.
#pragma once

#include <list>

#include "job/video/archive/writer.hpp"
#include "job/video/piece_sink.hpp"
#include "job/video/recorder/live_view.hpp"
#include "videoio/demuxer.hpp"

namespace chaoscrypt::job::video {

class Segmenter final : public PieceSink {
 public:
  /// What outlasts the connection.
  struct Progress {
    bool wrote = false;
    bool writing = false;  ///< It stays set where writing has failed.
  };

  Segmenter(const videoio::Demuxer& source, archive::Writer& writer, std::list<LiveView>& views,
            std::int64_t length, Progress& progress)
      : source_(source), writer_(writer), views_(views), length_(length), progress_(progress) {}

  bool startsFile(std::int64_t time, bool key) const override;
  bool begin(const videoio::Contents& contents, std::int64_t time, bool key) override;
  std::int64_t clockAt(std::int64_t time) const override { return source_.arrival().steadyAt(time) + epoch_; }
  void show(const std::vector<videoio::Packet>& packets) override;
  void write(const std::vector<videoio::Packet>& packets) override;
  void commit() override;

 private:
  void startSegment(std::int64_t time);
  void noteGapBefore(std::int64_t time);

  const videoio::Demuxer& source_;
  archive::Writer& writer_;
  std::list<LiveView>& views_;
  std::int64_t length_;
  Progress& progress_;
  std::shared_ptr<const videoio::Contents> contents_;
  std::optional<videoio::Muxer> muxer_;
  std::int64_t origin_ = 0;  ///< The time of the segment's first frame.
  /// The time of day at the steady time 0. A segment has one, so its times rise whatever is done to the
  /// clock.
  std::int64_t epoch_ = 0;
  bool clockWasSet_ = false;
  std::optional<std::int64_t> lastFrame_;  ///< Its steady time.
};

}  // namespace chaoscrypt::job::video
