// What the readers and writers of video share: tracks, packets, frames and times. No header but ffmpeg.hpp
// includes FFmpeg's.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "chaoscrypt/forms/veiled_video.hpp"

struct AVCodecContext;
struct AVFilterContext;
struct AVFilterGraph;
struct AVFormatContext;
struct AVFrame;
struct AVIOContext;
struct AVPacket;
struct AVStream;

namespace chaoscrypt::videoio {

using veiled_video::Fields;
using veiled_video::kNoTime;
using veiled_video::Packet;

inline constexpr std::int64_t kSecond = 1000000;  ///< Times without a track are in microseconds.

struct Free {
  void operator()(AVCodecContext* codec) const;
  void operator()(AVFilterGraph* graph) const;
  void operator()(AVFormatContext* file) const;
  void operator()(AVFrame* frame) const;
  void operator()(AVIOContext* stream) const;
  void operator()(AVPacket* packet) const;
};
template <class T>
using Owned = std::unique_ptr<T, Free>;

struct Fraction {
  int numerator = 0;
  int denominator = 1;
  double value() const { return static_cast<double>(numerator) / denominator; }
};

/// `ticks`, of `tick` seconds each, in microseconds.
std::int64_t microseconds(std::int64_t ticks, Fraction tick);
/// The other way, to the nearest tick.
std::int64_t ticks(std::int64_t microseconds, Fraction tick);
/// Such as "2.500 s".
std::string timeText(std::int64_t microseconds);
/// Seconds, or [H:]M:S, with any fraction.
std::optional<std::int64_t> parseTime(const std::string& text);

/// Tracks and containers are described by the fields of docs/format-veiled-video.md. Empty if it is absent.
std::string textOf(const Fields& fields, const std::string& name);
void setText(Fields& fields, const std::string& name, const std::string& text);
/// The seconds in a tick. Whoever made the fields may have put anything into them.
Fraction tickOf(const Fields& track);
inline constexpr const char* kCropField = "crop";
/// A cover picture, which FFmpeg presents as a video track of one frame.
bool isCover(const Fields& track);
bool isMovingPicture(const Fields& track);
/// Such as "track 2 (audio, aac)".
std::string trackName(std::size_t number, const Fields& track);

/// A decoded picture, or decoded sound.
struct Frame {
  Owned<AVFrame> av;
  std::int64_t pts = 0;  ///< In its track's ticks.
  std::int64_t duration = 0;
  std::int64_t mark = 0;  ///< What the caller gave with its packet.
  int spread = 0;         ///< How far its conversion has carried a stored sample, beyond its own chroma cell.
  int blockReach = 0;     ///< How far a pixel can lie from another of its coded block.

  std::string turn{};  ///< FFmpeg's filters that have made it upright.

  int width() const;
  int height() const;
  /// BGR is one plane, and YUV three gray ones.
  ImageView plane(int number) const;
  /// A frame for FFV1, with this one's time, aspect and colours.
  Frame withPixels(ConstImageView bgr) const;
};

}  // namespace chaoscrypt::videoio
