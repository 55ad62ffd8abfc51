#include "job/video/frame_painter.hpp"

#include <cmath>

#include "chaoscrypt/ovals.hpp"

namespace chaoscrypt::job::video {
namespace {

/// Scaling and chroma filters carry a pixel so far into its neighbours.
constexpr int kSpread = 4;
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
Rect paneOf(const detect::Box& box, const videoio::Frame& frame) {
  const int room = (kSpread + frame.spread) * 3 / 2 + 1;
  const Rect bounds = outlineOf(box);
  return {bounds.x - room, bounds.y - room, bounds.width + 2 * room, bounds.height + 2 * room};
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

void FramePainter::paint(const videoio::Frame& frame, const FrameCover& cover) {
  const bool hasPanes = style_ >= PaintStyle::Frosted && cover.extent == FrameCover::Extent::Named;
  std::array<std::vector<Oval>, 3> ovals;
  std::map<std::uint64_t, Tint> tints;
  for (const detect::TrackedBox& tracked : cover.boxes) {
    if (!hasPanes || tracked.box.kept || tracked.box.shape != detect::Shape::Oval) continue;
    const std::optional<Tint> tint = style_ == PaintStyle::Tinted ? easedTint(frame, tracked) : std::nullopt;
    if (tint && tracked.track != 0) tints[tracked.track] = *tint;
    for (std::size_t plane = 0; plane < ovals.size(); ++plane) {
      Oval& oval = ovals[plane].emplace_back(Oval{inPlane(paneOf(tracked.box, frame), plane)});
      if (tint) oval.tint = Colour{static_cast<std::uint8_t>(std::lround((*tint)[plane]))};
    }
  }
  tints_ = std::move(tints);
  if (!cover.hidesAnything()) return;

  const FrameRegions regions = regionsOf(cover, frame, kSpread);
  for (std::size_t plane = 0; plane < ovals.size(); ++plane) {
    const ImageView pixels = frame.plane(static_cast<int>(plane));
    chaoscrypt::paint(pixels, inPlane(regions.hidden, pixels.info, plane),
                      {style_,
                       {kBlack[plane]},
                       static_cast<std::uint32_t>(plane),
                       1,
                       std::move(ovals[plane]),
                       inPlane(regions.clear, pixels.info, plane),
                       kComponents[plane]});
  }
}

}  // namespace chaoscrypt::job::video
