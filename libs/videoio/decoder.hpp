// Decodes one track, and passes its frames through FFmpeg's filters.
#pragma once

#include <vector>

#include "videoio/demuxer.hpp"

namespace chaoscrypt::videoio {

class Decoder {
 public:
  Decoder(const Demuxer& source, int track);
  /// For a track that is known only by its description.
  explicit Decoder(const Fields& track);

  /// Null ends the track. A frame's pts is kNoTime where nothing gives one. As in FFmpeg, what does not
  /// decode is passed over.
  std::vector<Frame> decode(const Packet* packet, std::int64_t mark = 0);
  bool metDamage() const { return damage_; }
  /// Adds what decoding has shown of its pictures' size or its sound's rate.
  void complete(Fields& track) const;

 private:
  void open(const AVStream& stream, const std::string& name, std::uint64_t maxPixels, bool live);

  Owned<AVCodecContext> codec_;
  bool damage_ = false;
};

/// A chain of filters, which is built anew whenever its text changes.
class Filters {
 public:
  /// Failures are about `name`.
  explicit Filters(std::string name) : name_(std::move(name)) {}

  /// One picture out for each that goes in, with the same time and mark.
  Frame picture(const Frame& frame, const std::string& chain);
  /// `tick` is that of the frame. Null gives what the filters still hold.
  std::vector<Frame> sound(const Frame* frame, Fraction tick, const std::string& chain);

 private:
  void build(const std::string& text, const char* source, const char* sink);
  std::vector<Frame> run(const Frame* frame);

  std::string name_;
  std::string text_;
  Owned<AVFilterGraph> graph_;
  AVFilterContext* source_ = nullptr;
  AVFilterContext* sink_ = nullptr;
};

}  // namespace chaoscrypt::videoio
