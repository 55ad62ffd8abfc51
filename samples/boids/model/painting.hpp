#pragma once

#include <cmath>

#include "model/steering.hpp"

/// Drawing has two passes: agents leave marks on the pixels that they cover, then each pixel takes a colour.
namespace chaoscrypt::boids {

struct Colour {
  std::uint8_t blue;
  std::uint8_t green;
  std::uint8_t red;
};

/// The whole world, on a frame of pixels.
struct View {
  int width;
  int height;

  CHAOSCRYPT_SHARED std::uint32_t pixels() const { return static_cast<std::uint32_t>(width * height); }
};

constexpr std::uint32_t kHueMask = 0xffff;

/// Never 0. The low half is the heading. A pixel keeps its highest mark, whichever thread comes first, and
/// the random high half keeps that from favouring a colour.
CHAOSCRYPT_SHARED std::uint32_t markOf(const Agent& agent) {
  const float turns = atan2f(-agent.vy, agent.vx) / kFullTurn + 1;
  const std::uint32_t hue = static_cast<std::uint32_t>(turns * (kHueMask + 1)) & kHueMask;
  const auto rank = static_cast<std::uint32_t>(scramble(std::uint64_t{agent.x} << 32 | agent.y));
  return (rank | 1U << 31) >> 16 << 16 | hue;
}

/// Calls mark(pixel, value) for an arrowhead, or for one pixel where that would be too small to see.
template <class Mark>
CHAOSCRYPT_SHARED void stamp(const World& world, const View& view, const Agent& agent, const Mark& mark) {
  const std::uint32_t value = markOf(agent);
  const auto column = static_cast<int>(std::uint64_t{agent.x} * view.width >> 32);
  const auto row = static_cast<int>(std::uint64_t{agent.y} * view.height >> 32);
  mark(row * view.width + column, value);

  // In pixels, from the centre to the tip: under half the mean spacing, so that arrowheads seldom overlap.
  const float spacing = sqrtf(static_cast<float>(view.pixels()) / static_cast<float>(world.agents));
  const float radius = static_cast<float>(view.height) / world.size.y;
  const float half = fminf(fminf(0.4F * spacing, 0.2F * radius), 12);
  if (half < 1.2F) return;
  const Vector ahead = directionOf({agent.vx, agent.vy});
  const int reach = static_cast<int>(1.15F * half);
  for (int down = -reach; down <= reach; ++down) {
    for (int right = -reach; right <= reach; ++right) {
      const Vector offset{static_cast<float>(right), static_cast<float>(down)};
      const float along = dot(offset, ahead);
      const float across = fabsf(dot(offset, {-ahead.y, ahead.x}));
      const int x = column + right;
      const int y = row + down;
      const bool inFrame = x >= 0 && x < view.width && y >= 0 && y < view.height;
      if (inFrame && along >= -half && across <= 0.28F * (half - along)) mark(y * view.width + x, value);
    }
  }
}

/// One channel of the colour wheel, which is brightest at `peak` turns.
CHAOSCRYPT_SHARED std::uint8_t wheelChannel(float turns, float peak) {
  const float apart = fabsf(turns - peak);
  const float level = fminf(fmaxf(2 - 6 * fminf(apart, 1 - apart), 0), 1);
  return static_cast<std::uint8_t>(lroundf(70 + 185 * level));
}

CHAOSCRYPT_SHARED Colour shade(const World& world, const View& view, int x, int y, std::uint32_t mark) {
  if (mark != 0) {
    const float turns = static_cast<float>(mark & kHueMask) / (kHueMask + 1);
    return {wheelChannel(turns, 2.0F / 3), wheelChannel(turns, 1.0F / 3), wheelChannel(turns, 0)};
  }
  const Vector place{(static_cast<float>(x) + 0.5F) * world.size.x / static_cast<float>(view.width),
                     (static_cast<float>(y) + 0.5F) * world.size.y / static_cast<float>(view.height)};
  if (world.isBlocked(place)) return {104, 96, 92};
  if (world.hasGoal && world.goal.contains(place)) return {235, 235, 235};
  return {24, 16, 14};
}

}  // namespace chaoscrypt::boids
