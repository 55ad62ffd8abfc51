// What is hidden in one frame, and the pixels that this comes to.
#pragma once

#include <vector>

#include "chaoscrypt/error.hpp"
#include "detect/tracking/tracked_box.hpp"
#include "videoio/media.hpp"

namespace chaoscrypt::job::video {

/// With the frame, this is all that its paint is made from. Rectangles and boxes can reach outside it.
struct FrameCover {
  enum class Extent {
    Named,       ///< `rects` and `boxes` are hidden.
    AllButKept,  ///< And all else that is not kept.
    All,         ///< Whatever is kept. Such a frame may hold things that `boxes` lacks.
  };

  Extent extent = Extent::Named;
  std::vector<Rect> rects;
  std::vector<detect::TrackedBox> boxes;  ///< Those that are kept stay visible.
  /// What is kept wins over a margin, and never over a hidden rectangle or the thing in a hidden box.
  std::vector<Rect> keep;
  int growth = 0;  ///< Pixels on each side of all but ovals, whose margins stand in for the source's blocks.

  bool hidesAnything() const;
};

/// The pixels of one frame.
struct FrameRegions {
  Region hidden;
  Region clear;  ///< What is kept, and not hidden all the same.
};

/// In pixels on each side.
struct Spread {
  int rects;
  int ovals;
};
/// `hidden` holds all that conversion has mixed with a hidden pixel, and `spread` more, in whole cells of
/// chroma.
FrameRegions regionsOf(const FrameCover& cover, const videoio::Frame& frame, Spread spread);

/// For the lossless form, in which an oval is its bounds. They lie within the frame, and none is empty.
std::vector<Rect> rectanglesOf(const FrameCover& cover, const videoio::Frame& frame);

bool touches(const Rect& rect, const videoio::Frame& frame);
/// The refusal of a given rectangle that does not.
Error liesOutside(const std::string& what, const videoio::Frame& frame);

/// Whether hiding wins over a part of something that is kept.
bool cutsKept(const FrameCover& cover);

}  // namespace chaoscrypt::job::video
