// What was painted in each frame of a piece, which is sealed with it so that it can be painted again.
// docs/format-veiled-video.md specifies it.
#pragma once

#include "chaoscrypt/paint.hpp"
#include "job/video/track_name.hpp"
#include "job/video/track_parts.hpp"

namespace chaoscrypt::job::video {

inline constexpr const char* kCoversField = "covers";

/// Its number among those of the track that shows, by which a sealed cover names its frame.
std::optional<std::int64_t> numberOf(const videoio::Packet& packet);
void setNumber(videoio::Packet& packet, std::int64_t number);

struct SealedFrame {
  std::int64_t packet = 0;
  std::int64_t time = 0;  ///< As the labels count.
  std::string turn;       ///< See Frame.
  FrameCover cover;       ///< What it keeps is not sealed, so that a revision starts with all painted.
  PartNumbers parts;
};

struct SealedCovers {
  /// None for a piece of release 1.1.0. Throws NewerFormat or Damaged.
  static std::optional<SealedCovers> of(const veiled_video::Piece& piece);
  /// Once the piece has its label.
  void putInto(veiled_video::Piece& piece) const;

  std::string series;  ///< See TrackName.
  int width = 0;
  int height = 0;
  PaintStyle paint = PaintStyle::Frosted;
  std::vector<SealedFrame> frames{};
};

}  // namespace chaoscrypt::job::video
