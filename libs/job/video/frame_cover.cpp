#include "job/video/frame_cover.hpp"

#include <algorithm>

#include "chaoscrypt/error.hpp"
#include "chaoscrypt/ovals.hpp"
#include "chaoscrypt/region_text.hpp"

namespace chaoscrypt::job::video {
namespace {

using detect::Box;
using detect::Shape;
using Extent = FrameCover::Extent;

Rect grown(const Rect& rect, int by) {
  return {rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

/// Shapes, by their bounds.
struct Outlines {
  std::vector<Rect> rects;
  std::vector<Rect> ovals;

  void add(const Box& box, int growth) {
    if (box.shape == Shape::Oval) {
      ovals.push_back(outlineOf(box));
    } else {
      rects.push_back(grown(outlineOf(box), growth));
    }
  }
};

/// A cover's parts.
struct Parts {
  explicit Parts(const FrameCover& cover) : kept{cover.keep, {}} {
    for (const Rect& rect : cover.rects) firm.push_back(grown(rect, cover.growth));
    hidden.rects = firm;
    for (const detect::TrackedBox& tracked : cover.boxes) {
      const Box& box = tracked.box;
      if (box.kept) {
        kept.add(box, 0);
        continue;
      }
      hidden.add(box, cover.growth);
      firm.push_back(grown(box.rect, box.shape == Shape::Oval ? 0 : cover.growth));
    }
  }
  bool keepsAnything() const { return !kept.rects.empty() || !kept.ovals.empty(); }

  Outlines hidden;
  std::vector<Rect> firm;  ///< What stays hidden even where something is kept: all but the margins.
  Outlines kept;
};

/// The parts within the frame, after each has grown by `spread`.
std::vector<Rect> clipped(const std::vector<Rect>& rects, const videoio::Frame& frame, int spread) {
  const Rect whole{0, 0, frame.width(), frame.height()};
  std::vector<Rect> parts;
  for (const Rect& rect : rects) {
    if (const Rect part = detect::intersection(rect, whole); part.width > 0)
      parts.push_back(detect::intersection(grown(part, spread), whole));
  }
  return parts;
}

/// In whole cells of chroma.
Region regionOf(const Outlines& outlines, const videoio::Frame& frame, Spread spread) {
  const auto grid = [](int pixels) {
    const BlockGrid::Axis axis{2, 0, (pixels + 1) / 2 * 2};
    return BlockGrid{axis, axis};
  };
  return Region::Builder::unite(clipped(outlines.rects, frame, 0), frame.width(), frame.height())
      .grownTo(grid(spread.rects))
      .united(regionOfOvals(outlines.ovals, frame.width(), frame.height()).grownTo(grid(spread.ovals)));
}

}  // namespace

bool FrameCover::hidesAnything() const {
  return extent != Extent::Named || !rects.empty() ||
         std::any_of(boxes.begin(), boxes.end(), [](const auto& tracked) { return !tracked.box.kept; });
}

FrameRegions regionsOf(const FrameCover& cover, const videoio::Frame& frame, Spread spread) {
  const Region whole = Region::whole(frame.width(), frame.height());
  if (cover.extent == Extent::All) return {whole, whole.inverted()};
  const Spread reach{frame.spread + spread.rects, frame.spread + spread.ovals};
  const Parts parts(cover);
  const Region hidden = cover.extent == Extent::Named ? regionOf(parts.hidden, frame, reach) : whole;
  if (!parts.keepsAnything()) return {hidden, whole.inverted()};
  const Region clear = without(regionOf(parts.kept, frame, {0, 0}), regionOf({parts.firm, {}}, frame, reach));
  return {without(hidden, clear), clear};
}

std::vector<Rect> rectanglesOf(const FrameCover& cover, const videoio::Frame& frame) {
  const Rect whole{0, 0, frame.width(), frame.height()};
  if (cover.extent == Extent::All) return {whole};
  Parts parts(cover);
  const auto boundsOf = [&frame](Outlines outlines, int spread) {
    outlines.rects.insert(outlines.rects.end(), outlines.ovals.begin(), outlines.ovals.end());
    return clipped(outlines.rects, frame, spread);
  };
  std::vector<Rect> hidden =
      cover.extent == Extent::Named ? boundsOf(parts.hidden, frame.spread) : std::vector{whole};
  if (!parts.keepsAnything()) return hidden;
  const auto unite = [&whole](const std::vector<Rect>& rects) {
    return Region::Builder::unite(rects, whole.width, whole.height);
  };
  const Region clear =
      without(unite(boundsOf(parts.kept, 0)), unite(clipped(parts.firm, frame, frame.spread)));
  return without(unite(hidden), clear).rects();
}

bool touches(const Rect& rect, const videoio::Frame& frame) {
  return !Region::fromRects({rect}, frame.width(), frame.height()).empty();
}

Error liesOutside(const std::string& what, const videoio::Frame& frame) {
  return {ErrorCode::BadArgument, what + " lies outside the video's " +
                                      sidesText(frame.width(), frame.height()) +
                                      " pixels, and would hide nothing."};
}

bool cutsKept(const FrameCover& cover) {
  std::vector<Rect> things = cover.keep;
  for (const detect::TrackedBox& tracked : cover.boxes) {
    if (tracked.box.kept) things.push_back(tracked.box.rect);
  }
  if (things.empty()) return false;
  if (cover.extent == Extent::All) return true;
  for (const Rect& firm : Parts(cover).firm) {
    const auto meets = [&firm](const Rect& thing) { return detect::intersection(firm, thing).width > 0; };
    if (std::any_of(things.begin(), things.end(), meets)) return true;
  }
  return false;
}

}  // namespace chaoscrypt::job::video
