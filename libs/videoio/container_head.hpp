// What FFmpeg does not tell of MP4, MOV and Matroska, read from their own structure.
#pragma once

#include <functional>
#include <optional>

#include "chaoscrypt/bytes.hpp"

namespace chaoscrypt::videoio {

/// Up to `count` bytes of a file: fewer at its end.
using ReadBytes = std::function<Bytes(std::uint64_t offset, std::uint64_t count)>;

/// The pixels that a container cuts off a stored frame. This is also FFmpeg's side data for it.
struct Crop {
  std::uint32_t top = 0;
  std::uint32_t bottom = 0;
  std::uint32_t left = 0;
  std::uint32_t right = 0;

  bool empty() const { return top == 0 && bottom == 0 && left == 0 && right == 0; }
};

/// Of the video track with this number among the video tracks, whose frames have this size. FFmpeg before 7.1
/// passes over it.
Crop cropOf(const ReadBytes& read, int videoTrack, int width, int height);

/// Whether it is an MP4 or MOV whose index comes after its packets.
bool hasIndexAtEnd(const ReadBytes& read);

}  // namespace chaoscrypt::videoio
