#include "job/video/frame_painter.hpp"

#include <cmath>

#include "job/video/plane_paint.hpp"

namespace chaoscrypt::job::video {
namespace {

/// Chroma filters carry a pixel so far into its neighbours. A small face would drown in that much paint, so
/// around an oval only the colour is covered so far.
constexpr int kSpread = 4;
constexpr std::array<int, 3> kOvalSpread{0, kSpread, kSpread};
constexpr std::array<std::uint8_t, 3> kBlack{16, 128, 128};
constexpr std::array kComponents{Component::Light, Component::BlueDifference, Component::RedDifference};
/// A tint is rounded coarsely, and would jump between two steps. It goes this share of the way in a frame.
constexpr double kTintEase = 0.1;

/// The same place in a plane. An oval's bounds can start before it.
Rect inPlane(const Rect& rect, std::size_t plane) {
  if (plane == 0) return rect;
  return detect::roundedOutward(rect.x / 2.0, rect.y / 2.0, (rect.x + rect.width) / 2.0,
                                (rect.y + rect.height) / 2.0);
}

Region inPlane(const Region& region, const ImageInfo& size, std::size_t plane) {
  if (plane == 0) return region;
  std::vector<Rect> rects = region.rects();
  for (Rect& rect : rects) rect = inPlane(rect, plane);
  return Region::Builder::unite(std::move(rects), size.width, size.height);
}

/// An oval that holds a box's own with its spread, which goes furthest along the diagonals.
Rect paneOf(const detect::Box& box, const videoio::Frame& frame, std::size_t plane) {
  const int room = (kOvalSpread[plane] + frame.spread) * 3 / 2 + 2;
  const Rect bounds = outlineOf(box);
  return inPlane({bounds.x - room, bounds.y - room, bounds.width + 2 * room, bounds.height + 2 * room},
                 plane);
}

void fill(const videoio::Frame& frame, PaintStyle style) {
  constexpr std::uint8_t kGray = 128;
  for (std::size_t plane = 0; plane < kBlack.size(); ++plane) {
    const ImageView pixels = frame.plane(static_cast<int>(plane));
    for (int y = 0; y < pixels.info.height; ++y)
      std::fill_n(pixels.row(y), pixels.info.width, style == PaintStyle::Solid ? kBlack[plane] : kGray);
  }
}

}  // namespace

std::optional<FramePainter::Tint> FramePainter::easedTint(const videoio::Frame& frame,
                                                          const detect::TrackedBox& tracked) const {
  const auto last = tints_.find(tracked.track);
  const std::optional<Tint> before = last == tints_.end() ? std::nullopt : std::optional(last->second);
  if (before && !tracked.found) return before;
  Tint tint{};
  for (std::size_t plane = 0; plane < tint.size(); ++plane) {
    const std::optional<Colour> now = tintOf(frame.plane(static_cast<int>(plane)),
                                             inPlane(outlineOf(tracked.box), plane), kComponents[plane]);
    if (!now) return before;
    tint[plane] = before ? (*before)[plane] + kTintEase * (now->front() - (*before)[plane]) : now->front();
  }
  return tint;
}

FramePainter::Panes FramePainter::panesFor(const videoio::Frame& frame, const FrameCover& cover) {
  const bool hasPanes = style_ >= PaintStyle::Frosted && cover.extent == FrameCover::Extent::Named;
  Panes panes;
  std::map<std::uint64_t, Tint> tints;
  for (const detect::TrackedBox& tracked : cover.boxes) {
    if (!hasPanes || tracked.box.kept || tracked.box.shape != detect::Shape::Oval) continue;
    const std::optional<Tint> tint = style_ == PaintStyle::Tinted ? easedTint(frame, tracked) : std::nullopt;
    if (tint && tracked.track != 0) tints[tracked.track] = *tint;
    for (std::size_t plane = 0; plane < panes.size(); ++plane) {
      Oval& oval = panes[plane].emplace_back(Oval{paneOf(tracked.box, frame, plane)});
      if (tint) oval.tint = Colour{static_cast<std::uint8_t>(std::lround((*tint)[plane]))};
    }
  }
  tints_ = std::move(tints);
  return panes;
}

void FramePainter::paint(const videoio::Frame& frame, const FrameCover& cover, Panes panes) const {
  if (!cover.hidesAnything()) return;
  // A recorder that has fallen behind covers whole frames, and must gain time by it.
  if (cover.extent == FrameCover::Extent::All && style_ != PaintStyle::Noise) return fill(frame, style_);
  const FrameRegions light = regionsOf(cover, frame, {kSpread, kOvalSpread[0]});
  const FrameRegions colour = regionsOf(cover, frame, {kSpread, kOvalSpread[1]});
  for (std::size_t plane = 0; plane < panes.size(); ++plane) {
    const FrameRegions& regions = plane == 0 ? light : colour;
    const ImageView pixels = frame.plane(static_cast<int>(plane));
    paintPlane(pixels, inPlane(regions.hidden, pixels.info, plane),
               {style_,
                {kBlack[plane]},
                static_cast<std::uint32_t>(plane),
                1,
                std::move(panes[plane]),
                inPlane(regions.clear, pixels.info, plane),
                kComponents[plane]});
  }
}

}  // namespace chaoscrypt::job::video
