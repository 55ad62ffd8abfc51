// Reads the packets of a video: from a file, a pipe, a camera or an RTSP address.
#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "files/descriptor.hpp"
#include "videoio/media.hpp"

namespace chaoscrypt::videoio {

/// For messages. It leaves out an address's password and query.
std::string sourceName(const std::string& source);
/// Whether its packets cannot be read a second time.
bool isLive(const std::string& source);
/// The Demuxer's first check, which reads nothing.
void requireReadable(const std::string& source);

class Demuxer {
 public:
  /// "-" is standard input. A live source ends once `stopped` says so, even while it is silent.
  explicit Demuxer(
      const std::string& source, std::function<bool()> stopped = [] { return false; });
  Demuxer(const Demuxer&) = delete;
  Demuxer& operator=(const Demuxer&) = delete;

  /// None at the end. A packet's position is where FFmpeg says that it starts.
  std::optional<Packet> read();
  /// The packet that is so many reads ahead, or null.
  const Packet* peek(std::size_t ahead);

  const std::string& name() const { return name_; }
  bool isLive() const { return live_; }
  /// MP4, MOV and their kin.
  bool isMp4() const;
  Fields container() const;
  /// Some containers add tracks as they go.
  std::vector<Fields> tracks() const;
  /// The video track that players show.
  int mainTrack() const { return main_; }
  /// The sound that goes with it.
  std::optional<int> soundTrack() const;
  AVStream& stream(int track) const;
  Fraction tick(int track) const;
  /// Of the main track, a second.
  Fraction frameRate() const;
  /// The time of its first packet, or 0.
  std::int64_t start() const;
  /// The time that a copy should take for 0. That is 0 itself, unless the source's clock starts anywhere.
  std::int64_t origin() const;

  /// At the end: why packets may be missing, or nothing.
  std::string doubt() const;
  /// Throws if a live source ended with an error.
  void requireEndedWell() const;

 private:
  std::optional<Packet> next();
  int readPipe(std::uint8_t* bytes, int size) const;

  std::string name_;
  bool live_;
  std::function<bool()> stopped_;
  Descriptor pipe_;
  Owned<AVIOContext> pipeStream_;
  Owned<AVFormatContext> file_;
  int main_ = 0;
  std::deque<Packet> ahead_;
  int ending_ = 0;  ///< FFmpeg's code.
  bool corrupt_ = false;
  std::int64_t reached_ = 0;
};

}  // namespace chaoscrypt::videoio
