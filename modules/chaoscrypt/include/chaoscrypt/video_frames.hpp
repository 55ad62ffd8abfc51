// The frames of a lossless video. Each is an exact image, whose attachment records its place and the digest
// of its original.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/encryptor.hpp"

namespace chaoscrypt {

inline constexpr PixelFormat kFrameFormat{Sample::U8, Layout::Bgr};

/// Random, and known only to the recorder and to those who can decrypt.
using VideoId = std::array<std::uint8_t, 16>;

/// Binds a frame to its place.
struct FrameStamp {
  VideoId video{};
  std::uint64_t index = 0;
  bool last = false;
};

using FrameDigest = std::array<std::uint8_t, 32>;
/// The digest of a video that is one frame longer. That of an empty one is zeros.
FrameDigest extended(const FrameDigest& video, ConstImageView frame);

/// Gives each frame its file key.
using FileKeys = std::function<Encryptor()>;

/// Turns the frames of one video, all of kFrameFormat and one size, into cipher frames of one size.
class FrameSealer {
 public:
  struct Sealed {
    Image frame;
    bool widened = false;  ///< The outline did not fit into the footer, so its bounding box is covered.
  };

  FrameSealer(FileKeys keys, const std::string& context, int width, int height);

  /// `regions` may be none.
  Sealed seal(ConstImageView frame, const std::vector<Rect>& regions, bool last);

 private:
  FileKeys keys_;
  EncryptOptions options_;
  FrameStamp next_;
};

struct OpenedFrame {
  Image frame;  ///< Covered pixels that did not verify are black.
  std::optional<FrameStamp> stamp;
  std::string fault;  ///< Empty if the frame is exactly the original.
  Region region;      ///< What was covered.
};

/// Throws only if nothing of the frame can be restored.
OpenedFrame openFrame(const Decryptor& decryptor, ConstImageView cipher, const std::string& context);

}  // namespace chaoscrypt
