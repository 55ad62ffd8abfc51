// Opens an encrypted video, and tells which form it has.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "chaoscrypt/veiled.hpp"
#include "files/input_file.hpp"
#include "videoio/demuxer.hpp"

namespace chaoscrypt::job::video {

/// What a veiled video says of itself. A copy that has lost the sealed part often still has it.
inline constexpr const char* kVeiledComment = "Veiled with chaoscrypt";

inline std::string sidecarOf(const std::string& video) {
  return video + kSidecarExtension;
}

struct Recording {
  /// A video, with the sidecar beside it if it needs one, or a sidecar alone.
  Recording(const std::string& path, const videoio::SourceOptions& options);
  /// Only the bytes of a video, in which salvage looks for pieces.
  explicit Recording(InputFile bytes) : name(bytes.name()), broken(std::move(bytes)) {}

  /// Whether it has a track of pictures or subtitles besides the one that was painted.
  bool showsMore() const;

  std::string name;
  Form form = Form::Veiled;  ///< Exact also for what is no encrypted video at all: its frames then tell.
  std::unique_ptr<videoio::Demuxer> video;
  int lengthBytes = 0;  ///< Of its H.264.
  std::optional<InputFile> sidecar;
  std::optional<InputFile> broken;
};

/// Whether the first frames of its main track carry a piece.
bool carriesPieces(videoio::Demuxer& video, std::size_t packetsToTry);

/// Whether a file has a piece's chunk near its start, whatever the state of its container.
bool holdsChunks(const std::string& path);

/// Of a lossless video. Throws for any other.
Inspection inspectFirstFrame(const Recording& recording);
/// The refusal of a video in which nothing is sealed.
[[noreturn]] void refuseUnsealed(const Recording& recording);

}  // namespace chaoscrypt::job::video
