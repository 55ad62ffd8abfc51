// Writes packets into a container.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "videoio/media.hpp"

namespace chaoscrypt::videoio {

/// FFmpeg's name of the container that a file name asks for, or nothing.
std::string containerFor(const std::string& path);
/// MP4, MOV and their kin, by that name.
bool isMp4(const std::string& container);
/// Whether a file that FFmpeg reads with this demuxer is of the kind that `path` names, or `path` names none.
bool namesKindOf(const std::string& path, const std::string& demuxer);
/// Whether it is known to hold all the pictures and sound.
bool holds(const std::string& container, const std::vector<Fields>& tracks);

struct Contents {
  std::string container;
  std::vector<Fields> tracks;
  Fields description;  ///< Tags and chapters.
  /// It is written a second at a time, and is readable even if it is never finished.
  bool fragmented = false;
};

class Muxer {
 public:
  /// `url` starts with "file:" or "pipe:". Failures are about `name`.
  Muxer(const std::string& url, std::string name, const Contents& contents);
  /// For a container that opens its own connection or files, such as "rtsp" or "hls". `settings` are FFmpeg's
  /// for it. A call that is waiting fails once `stopped` says so.
  Muxer(const std::string& url, std::string name, const Contents& contents,
        const std::map<std::string, std::string>& settings, std::function<bool()> stopped);
  Muxer(const Muxer&) = delete;
  Muxer& operator=(const Muxer&) = delete;
  ~Muxer();

  /// Takes `origin` microseconds off its times. Times that are missing or do not rise are made up. It returns
  /// false, and writes nothing, for a track that the container has no place for, which is never sound or
  /// video.
  bool write(const Packet& packet, std::int64_t origin);
  /// Ends a fragment now. The next must start where the last packets end.
  void flush();
  void finish();

 private:
  struct Track {
    AVStream* stream = nullptr;
    Fraction tick;
    std::int64_t lastDts = kNoTime;  ///< In the stream's ticks, as are the next two.
    std::int64_t lastDuration = 0;
    std::int64_t shift = 0;
  };

  /// Returns the names of their codecs.
  std::string addTracks(const std::string& url, const Contents& contents);
  void mendTimes(AVPacket& packet, Track& track) const;

  std::string name_;
  std::function<bool()> stopped_;
  Owned<AVFormatContext> file_;
  std::vector<Track> tracks_;
};

}  // namespace chaoscrypt::videoio
