// Makes a camera's G.711 or the like, for which MP4 has no place, into ALAC with the same samples.
#pragma once

#include "videoio/encoder.hpp"

namespace chaoscrypt::videoio {

class CameraSound {
 public:
  /// Whether the track has such sound.
  static bool takes(const Fields& track);

  CameraSound(const Fields& track, std::string name);

  Fields track() const { return encoder_.track(); }
  /// Null ends the track.
  std::vector<Packet> convert(const Packet* packet);

 private:
  Fraction tick_;
  Decoder decoder_;
  Filters filters_;
  Encoder encoder_;
  std::string chain_;
};

}  // namespace chaoscrypt::videoio
