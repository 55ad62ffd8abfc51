// The frames of a video as FFmpeg shows them: upright, all of the first one's size, in rising time.
#pragma once

#include <deque>
#include <functional>

#include "videoio/decoder.hpp"

namespace chaoscrypt::videoio {

enum class Pixels : std::uint8_t {
  Bgr,  ///< 8 bits, with the source's primaries and transfer.
  Yuv,  ///< 8-bit 4:2:0 of limited range, with HDR tone-mapped: what every player shows.
};

class FrameReader {
 public:
  /// Gets each packet of every track, and gives the mark for its frames.
  using Observer = std::function<std::int64_t(const Packet&)>;

  /// What it has met so far. Frames count from 0.
  struct Findings {
    std::optional<std::uint64_t> reshapedAt;  ///< The first frame of another size or orientation.
    int depth = 0;                            ///< The most bits in a sample.
    bool alpha = false;                       ///< Some pixel was not opaque. Such pixels are faded to black.
    bool colourTags = false;
    bool irregular = false;  ///< The frames do not come at the frame rate.
  };

  FrameReader(Demuxer& source, Pixels pixels, Observer observer = {});

  /// None at the end. Throws for a video without a single frame.
  std::optional<Frame> read();

  /// Takes one more packet from the source, to be decoded later. False at its end, or once too many wait.
  bool bufferPacket();

  const Demuxer& source() const { return source_; }
  const Findings& findings() const { return findings_; }
  bool hasEnded() const { return ended_; }
  /// At the end: why frames may have been left out, or nothing.
  std::string doubt() const;

 private:
  Frame convert(Frame frame);
  bool isTranslucent(const Frame& frame);
  void retime(Frame& frame);

  Demuxer& source_;
  Pixels pixels_;
  Observer observer_;
  Decoder decoder_;
  Filters filters_;
  Filters alphaFilters_;
  std::deque<Frame> decoded_;
  std::deque<std::size_t> buffered_;  ///< The sizes of the packets that wait in the source.
  bool ended_ = false;
  std::uint64_t frames_ = 0;
  std::string uprighting_;
  std::string firstShape_;
  std::string size_ = "iw:ih";
  std::int64_t period_;  ///< In ticks, as are the next three.
  std::int64_t lastPts_ = 0;
  std::int64_t lastDuration_ = 0;
  std::int64_t shift_ = 0;
  Findings findings_;
};

enum class Matrix : std::uint8_t { None, Bt601, Bt709, Bt2020 };
/// By which a frame of Pixels::Yuv shows its colours. None for Pixels::Bgr.
Matrix matrixOf(const Frame& frame);

/// A frame of either kind of Pixels, as BGR.
inline Frame toBgr(Filters& filters, const Frame& frame) {
  return filters.picture(frame, "scale,format=bgr24");
}

}  // namespace chaoscrypt::videoio
