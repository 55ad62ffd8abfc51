#include "job/video/recording.hpp"

#include "chaoscrypt/inspect.hpp"
#include "files/output_file.hpp"
#include "files/path_text.hpp"
#include "videoio/frame_reader.hpp"

#include <algorithm>

namespace chaoscrypt::job::video {
namespace {

/// How far to look for a frame that carries something.
constexpr std::size_t kPacketsToTry = 1000;
constexpr std::size_t kBytesToTry = 32 << 20;

bool isSidecar(const std::string& path) {
  if (videoio::isLive(path)) return false;
  const Bytes start = InputFile(path).bytesAt(0, veiled_video::kLabelBytes);
  if (findVeil(start) == Veil::Sidecar)
    throw FileError(path, "is a picture's sidecar. `chaoscrypt decrypt` opens it.", ErrorCode::NotEncrypted);
  return extensionOf(path) == kSidecarExtension || veiled_video::startsPiece(start);
}

}  // namespace

bool carriesPieces(videoio::Demuxer& video, std::size_t packetsToTry) {
  const videoio::Fields track = video.tracks()[video.mainTrack()];
  if (videoio::textOf(track, "codec") != "h264") return false;
  const int lengthBytes = veiled_video::lengthBytesOf(videoio::textOf(track, "extradata"));
  for (std::size_t ahead = 0, bytes = 0; ahead < packetsToTry && bytes < kBytesToTry; ++ahead) {
    const videoio::Packet* const packet = video.peek(ahead);
    if (packet == nullptr) break;
    if (packet->track == video.mainTrack() && veiled_video::carriesChunks({packet->data, lengthBytes}))
      return true;
    bytes += packet->data.size();
  }
  return false;
}

bool holdsChunks(const std::string& path) {
  return isFile(path) && veiled_video::findCarrier(InputFile(path).bytesAt(0, kBytesToTry)).bytes.size > 0;
}

bool Recording::showsMore() const {
  const std::vector<videoio::Fields> tracks = video ? video->tracks() : std::vector<videoio::Fields>();
  return std::count_if(tracks.begin(), tracks.end(), [](const videoio::Fields& track) {
           return videoio::textOf(track, "kind") == "video" || videoio::textOf(track, "kind") == "subtitle";
         }) > 1;
}

Recording::Recording(const std::string& path, const videoio::SourceOptions& options)
    : name(videoio::sourceName(path)) {
  if (isSidecar(path)) {
    sidecar.emplace(path);
    return;
  }
  video = std::make_unique<videoio::Demuxer>(path, options);
  // A tool may have put another track before the one that carries the pieces.
  const std::vector<videoio::Fields> tracks = video->tracks();
  for (std::size_t i = 0; showsMore() && i < tracks.size() && !carriesPieces(*video, kPacketsToTry); ++i) {
    if (videoio::isMovingPicture(tracks[i])) video->setMainTrack(static_cast<int>(i));
  }
  const videoio::Fields track = video->tracks()[video->mainTrack()];
  const std::string codec = videoio::textOf(track, "codec");
  lengthBytes = veiled_video::lengthBytesOf(videoio::textOf(track, "extradata"));
  if (carriesPieces(*video, kPacketsToTry)) return;
  if (codec != "ffv1" && !video->isLive() && isSidecar(sidecarOf(path))) {
    sidecar.emplace(sidecarOf(path));
  } else {
    form = Form::Exact;
  }
}

Inspection inspectFirstFrame(const Recording& recording) try {
  return inspect(videoio::FrameReader(*recording.video, videoio::Pixels::Bgr).read()->plane(0));
} catch (const Error& error) {
  if (error.code() == ErrorCode::NotEncrypted) refuseUnsealed(recording);
  throw;
}

void refuseUnsealed(const Recording& recording) {
  const videoio::Fields container = recording.video ? recording.video->container() : videoio::Fields();
  if (videoio::textOf(container, "tag:comment") + videoio::textOf(container, "tag:COMMENT") != kVeiledComment)
    throw FileError(recording.name, "not a video from chaoscrypt-video.", ErrorCode::NotEncrypted);
  throw FileError(
      recording.name,
      "is veiled, but its sealed part is gone. Re-encoding a video removes it, so ask for the file as it was "
      "written. A sidecar must lie beside it as " +
          sidecarOf(fileNameOf(recording.name)) + ", or be decrypted alone.",
      ErrorCode::Damaged);
}

}  // namespace chaoscrypt::job::video
