// The ways in which a part of a picture is shown to the network, and the way back to the picture's pixels.
#pragma once

#include <algorithm>

#include "chaoscrypt/region.hpp"
#include "detect/faces/backend.hpp"

namespace chaoscrypt::detect {

inline float sideOf(const Candidate& candidate) {
  return std::max(candidate.width, candidate.height);
}

/// The pixels that it touches.
Rect rectOf(const Candidate& candidate);
Candidate candidateOf(const Rect& rect);

/// Intersection over union.
float overlapOf(const Candidate& a, const Candidate& b);

/// Shows `area` at `scale` times its size, so that a face stands upright which is turned clockwise by so many
/// right angles.
View viewOf(const Rect& area, double scale, int turns);

/// A square view around a place.
struct Patch {
  int side;
  double sideOfPlace;
  bool mirrored = false;
};

/// Shows a place so that a face stands upright which leans clockwise by so many degrees.
View patchOf(const Candidate& place, const Patch& patch, int degrees);

/// From the view's pixels to the picture's.
void moveIntoPicture(std::vector<Candidate>& candidates, const View& view);

/// Areas that show the places with their surroundings at `scale`. Any two that would cost more apart are
/// joined. The places are in the order of their scores, and faint ones are left out once the areas have cost
/// `budget` pixels of the network.
std::vector<Rect> windowsAround(const std::vector<Candidate>& places, double scale, double budget);

/// What a window shows around a place, in the picture's pixels: hair and shoulders tell a tiny face.
inline constexpr int kContext = 20;

inline Rect grown(const Rect& rect, int by) {
  return {rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

inline bool contains(const Rect& rect, Point point) {
  const double x = point.x;
  const double y = point.y;
  return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

}  // namespace chaoscrypt::detect
