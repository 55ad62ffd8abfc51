// Encodes lossless FFV1, the H.264 that shows, and the sound that goes with it.
#pragma once

#include <map>
#include <vector>

#include "videoio/decoder.hpp"

namespace chaoscrypt::videoio {

struct Timing {
  Fraction tick;
  Fraction frameRate;
};

struct H264Options {
  std::string encoder;  ///< FFmpeg's name for it. None takes libx264, or else libopenh264.
  int crf = 26;         ///< x264's: lower is better and larger.
  bool reorder = true;  ///< B-frames, which are smaller, and start before the time 0.
  bool live = false;    ///< No frame is held back.
};

/// Throws unless FFmpeg has that encoder.
void requireH264Encoder(const H264Options& options);

/// Each takes its size, aspect and colours from a first frame, which is not yet encoded.
class Encoder {
 public:
  /// For frames from Frame::withPixels.
  static Encoder ffv1(const Frame& first, Timing timing);
  /// For Pixels::Yuv. An odd last row or column is left off. It makes key frames only where it is told to.
  static Encoder h264(const Frame& first, Timing timing, const H264Options& options);
  static Encoder aac(int sampleRate, bool stereo);
  /// Lossless, for planar samples of 16 bits.
  static Encoder alac(int sampleRate, bool stereo);

  Fields track() const;
  /// Null ends the track.
  std::vector<Packet> encode(const Frame* frame, bool key = false);

 private:
  explicit Encoder(const char* codec);
  static Encoder sound(const char* name, int sampleFormat, int sampleRate, bool stereo);
  void describe(const Frame& first, Timing timing);

  std::string name_;
  Owned<AVCodecContext> codec_;
  std::map<std::int64_t, std::int64_t> durations_;  ///< Of the pictures within it, by pts.
};

/// A source's sound as every browser plays it: AAC, copied where it is that already.
class PublicSound {
 public:
  PublicSound(const Demuxer& source, int track);

  const Fields& track() const { return track_; }
  Fraction tick() const { return encoder_ ? Fraction{1, kSampleRate} : tick_; }
  /// Null ends the track.
  std::vector<Packet> convert(const Packet* packet);

 private:
  static constexpr int kSampleRate = 48000;

  Fraction tick_;
  std::int64_t start_ = INT64_MIN;  ///< Of what the source plays, in its ticks.
  Fields track_;
  std::optional<Decoder> decoder_;
  Filters filters_;
  std::string chain_;
  std::optional<Encoder> encoder_;
};

}  // namespace chaoscrypt::videoio
