#include "job/video/veiled/panorama.hpp"

#include <array>

namespace chaoscrypt::job::video {
namespace {

constexpr std::array kFields{"spherical", "stereo"};

}  // namespace

bool isPanorama(const videoio::Fields& track) {
  return track.count(kFields[0]) + track.count(kFields[1]) > 0;
}

void requirePlaceForPanorama(const std::string& container) {
  if (container != "mp4" && container != "matroska")
    throw Error(ErrorCode::BadArgument, "only a name in .mp4 or .mkv has a place for a panorama's tags.");
}

void showPanorama(const videoio::Fields& source, videoio::Fields& shown, const Run& run) {
  if (!isPanorama(source)) run.tell({Notice::Kind::NoPanorama});
  for (const char* name : kFields) {
    if (source.count(name) > 0) shown[name] = source.at(name);
  }
}

}  // namespace chaoscrypt::job::video
