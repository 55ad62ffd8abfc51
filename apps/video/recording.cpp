#include "recording.hpp"

#include "chaoscrypt/inspect.hpp"
#include "files/path_text.hpp"
#include "shell/failure.hpp"
#include "shell/interrupts.hpp"
#include "videoio/frame_reader.hpp"

namespace chaoscrypt::apps::video {
namespace {

/// How far to look for a frame that carries something.
constexpr std::size_t kPacketsToTry = 1000;
constexpr std::size_t kBytesToTry = 32 << 20;

bool isSidecar(const std::string& path) {
  if (videoio::isLive(path)) return false;
  const Bytes start = InputFile(path).bytesAt(0, veiled_video::kLabelBytes);
  if (findVeil(start) == Veil::Sidecar)
    throw Failure(Status::NotEncrypted, path + ": is a picture's sidecar. `chaoscrypt decrypt` opens it.");
  return extensionOf(path) == kSidecarExtension || veiled_video::startsPiece(start);
}

bool carriesPieces(videoio::Demuxer& video, int lengthBytes) {
  for (std::size_t ahead = 0, bytes = 0; ahead < kPacketsToTry && bytes < kBytesToTry; ++ahead) {
    const videoio::Packet* const packet = video.peek(ahead);
    if (packet == nullptr) break;
    if (packet->track == video.mainTrack() && veiled_video::carriesChunks({packet->data, lengthBytes}))
      return true;
    bytes += packet->data.size();
  }
  return false;
}

}  // namespace

Recording::Recording(const std::string& path) : name(videoio::sourceName(path)) {
  if (isSidecar(path)) {
    sidecar.emplace(path);
    return;
  }
  video = std::make_unique<videoio::Demuxer>(path, wasInterrupted);
  const videoio::Fields track = video->tracks()[video->mainTrack()];
  const std::string codec = videoio::textOf(track, "codec");
  lengthBytes = veiled_video::lengthBytesOf(videoio::textOf(track, "extradata"));
  if (codec == "h264" && carriesPieces(*video, lengthBytes)) return;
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
  throw Failure(recording.name, error);
}

void refuseUnsealed(const Recording& recording) {
  const videoio::Fields container = recording.video ? recording.video->container() : videoio::Fields();
  if (videoio::textOf(container, "tag:comment") + videoio::textOf(container, "tag:COMMENT") != kVeiledComment)
    throw Failure(Status::NotEncrypted, recording.name + ": not a video from chaoscrypt-video.");
  throw Failure(Status::Damaged,
                recording.name +
                    ": is veiled, but its sealed part is gone. Coding a video anew removes it, "
                    "so ask for the file as it was written. A sidecar must lie beside it as " +
                    sidecarOf(fileNameOf(recording.name)) + ", or be decrypted alone.");
}

}  // namespace chaoscrypt::apps::video
