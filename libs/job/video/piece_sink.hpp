// Takes a veiled video a piece at a time, in place of the files that a run would write.
#pragma once

#include "videoio/muxer.hpp"

namespace chaoscrypt::job::video {

/// Times are those of the packets, in microseconds. The calls are PieceOutput's.
class PieceSink {
 public:
  PieceSink() = default;
  PieceSink(const PieceSink&) = delete;
  PieceSink& operator=(const PieceSink&) = delete;
  virtual ~PieceSink() = default;

  virtual bool startsFile(std::int64_t time, bool key) const = 0;
  virtual bool begin(const videoio::Contents& contents, std::int64_t time, bool key) = 0;
  /// The time of day.
  virtual std::int64_t clockAt(std::int64_t time) const = 0;
  /// The piece's packets before they are given the sealed part,
  virtual void show(const std::vector<videoio::Packet>& packets) = 0;
  /// and after.
  virtual void write(const std::vector<videoio::Packet>& packets) = 0;
  virtual void commit() = 0;
};

}  // namespace chaoscrypt::job::video
