// Paints over what is hidden in a video's frames, plane by plane.
#pragma once

#include <array>
#include <map>

#include "chaoscrypt/paint.hpp"
#include "job/video/frame_cover.hpp"

namespace chaoscrypt::job::video {

class FramePainter {
 public:
  explicit FramePainter(PaintStyle style) : style_(style) {}

  /// Takes frames of Pixels::Yuv, in order.
  void paint(const videoio::Frame& frame, const FrameCover& cover) {
    paint(frame, cover, panesFor(frame, cover));
  }

  // The same in two steps. Only the first must take the frames in order, and the second runs on any thread.
  using Panes = std::array<std::vector<Oval>, 3>;  ///< For each plane.
  Panes panesFor(const videoio::Frame& frame, const FrameCover& cover);
  void paint(const videoio::Frame& frame, const FrameCover& cover, Panes panes) const;

 private:
  using Tint = std::array<double, 3>;  ///< Y, U and V.

  std::optional<Tint> easedTint(const videoio::Frame& frame, const detect::TrackedBox& tracked) const;

  PaintStyle style_;
  std::map<std::uint64_t, Tint> tints_;  ///< Of the last frame's tracks.
};

}  // namespace chaoscrypt::job::video
