#pragma once

#include <array>
#include <cstdint>

namespace chaoscrypt::video {

/// Random, and known only to the recorder and to those who can decrypt.
using VideoId = std::array<std::uint8_t, 16>;

/// Binds a frame to its place.
struct FrameStamp {
  VideoId video{};
  std::uint64_t index = 0;
  bool last = false;
};

}  // namespace chaoscrypt::video
