// What anyone can read of an encrypted video without a key. None of it is verified.
#pragma once

#include "job/video/recording.hpp"

namespace chaoscrypt::job::video {

struct Facts {
  struct Pieces {
    bool sidecar = false;
    bool publicSound = false;
    std::uint64_t count = 0;
    std::uint64_t frames = 0;
    std::uint64_t bytes = 0;
    std::int64_t start = 0;
    std::int64_t end = 0;
    bool whole = false;
  };

  int version = 0;
  int width = 0;  ///< 0 for a sidecar alone.
  int height = 0;
  std::vector<SlotInfo> slots;
  std::optional<Pieces> pieces;  ///< Of the veiled form.
};

Facts inspect(const std::string& input, const videoio::SourceOptions& options);

}  // namespace chaoscrypt::job::video
