// Opens an encrypted video, and tells which form it has.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "chaoscrypt/veiled.hpp"
#include "files/input_file.hpp"
#include "shell/arguments.hpp"
#include "videoio/demuxer.hpp"

namespace chaoscrypt::apps::video {

/// What a veiled video says of itself. A copy that has lost the sealed part often still has it.
inline constexpr const char* kVeiledComment = "Veiled with chaoscrypt";

/// The operands after the command.
inline std::vector<std::string> inputsOf(const Arguments& arguments) {
  return {arguments.operands().begin() + 1, arguments.operands().end()};
}

inline std::string sidecarOf(const std::string& video) {
  return video + kSidecarExtension;
}

struct Recording {
  /// A video, with the sidecar beside it if it needs one, or a sidecar alone.
  explicit Recording(const std::string& path);

  std::string name;
  Form form = Form::Veiled;  ///< Exact also for what is no encrypted video at all: its frames then tell.
  std::unique_ptr<videoio::Demuxer> video;
  int lengthBytes = 0;  ///< Of its H.264.
  std::optional<InputFile> sidecar;
};

/// Of a lossless video. Throws for any other.
Inspection inspectFirstFrame(const Recording& recording);
/// The refusal of a video in which nothing is sealed.
[[noreturn]] void refuseUnsealed(const Recording& recording);

}  // namespace chaoscrypt::apps::video
