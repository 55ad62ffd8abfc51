// FFmpeg's headers, its errors, and what differs between its versions.
#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/pixdesc.h>
}

#include <new>

#include "files/descriptor.hpp"
#include "videoio/media.hpp"

namespace chaoscrypt::videoio {

/// Throws "NAME: cannot be ACTION: FFmpeg's words." for a negative result.
void check(int result, const std::string& name, const char* action);

template <class T>
T* allocated(T* pointer) {
  if (pointer == nullptr) throw std::bad_alloc();
  return pointer;
}

inline AVRational rational(Fraction fraction) {
  return {fraction.numerator, fraction.denominator};
}

inline Fraction fraction(AVRational rational) {
  return {rational.num, rational.den};
}

/// Options for FFmpeg, which passes over those that it does not know.
class Dictionary {
 public:
  Dictionary() = default;
  Dictionary(const Dictionary&) = delete;
  Dictionary& operator=(const Dictionary&) = delete;
  ~Dictionary() { av_dict_free(&entries_); }

  void set(const char* name, const std::string& value) { av_dict_set(&entries_, name, value.c_str(), 0); }
  AVDictionary** get() { return &entries_; }

 private:
  AVDictionary* entries_ = nullptr;
};

inline AVFieldOrder fieldOrderOf(const AVFrame& frame) {
#ifdef AV_FRAME_FLAG_INTERLACED
  const bool interlaced = (frame.flags & AV_FRAME_FLAG_INTERLACED) != 0;
  const bool topFirst = (frame.flags & AV_FRAME_FLAG_TOP_FIELD_FIRST) != 0;
#else
  const bool interlaced = frame.interlaced_frame != 0;
  const bool topFirst = frame.top_field_first != 0;
#endif
  return !interlaced ? AV_FIELD_PROGRESSIVE : topFirst ? AV_FIELD_TT : AV_FIELD_BB;
}

/// Empty if the stream has none of this type.
ByteSpan sideDataOf(const AVStream& stream, AVPacketSideDataType type);
void addSideData(AVStream& stream, AVPacketSideDataType type, ByteSpan data);

}  // namespace chaoscrypt::videoio
