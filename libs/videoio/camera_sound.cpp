#include "videoio/camera_sound.hpp"

namespace chaoscrypt::videoio {
namespace {

int numberOf(const Fields& track, const char* name) {
  return static_cast<int>(std::strtol(textOf(track, name).c_str(), nullptr, 10));
}

}  // namespace

bool CameraSound::takes(const Fields& track) {
  const std::string codec = textOf(track, "codec");
  const int channels = numberOf(track, "channels");
  return (codec == "pcm_mulaw" || codec == "pcm_alaw" || codec.rfind("adpcm_g72", 0) == 0) &&
         numberOf(track, "sample-rate") > 0 && (channels == 1 || channels == 2);
}

CameraSound::CameraSound(const Fields& track, std::string name)
    : tick_(tickOf(track)),
      decoder_(track),
      filters_(std::move(name)),
      encoder_(Encoder::alac(numberOf(track, "sample-rate"), numberOf(track, "channels") == 2)) {
  // It adds silence where sound is missing, so that what follows keeps its time.
  chain_ = "aresample=async=1,aformat=sample_fmts=s16p:channel_layouts=" +
           std::string(numberOf(track, "channels") == 2 ? "stereo" : "mono") +
           ",asetnsamples=p=0:n=" + textOf(encoder_.track(), "frame-size");
}

std::vector<Packet> CameraSound::convert(const Packet* packet) {
  std::vector<Packet> packets;
  const auto encode = [&](const Frame* frame) {
    for (Packet& encoded : encoder_.encode(frame)) packets.push_back(std::move(encoded));
  };
  const auto regroup = [&](const Frame* frame) {
    for (const Frame& regrouped : filters_.sound(frame, tick_, chain_)) encode(&regrouped);
  };
  for (const Frame& frame : decoder_.decode(packet)) regroup(&frame);
  if (packet == nullptr) {
    regroup(nullptr);
    encode(nullptr);
  }
  return packets;
}

}  // namespace chaoscrypt::videoio
