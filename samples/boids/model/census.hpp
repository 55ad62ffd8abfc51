#pragma once

#include <cmath>

#include "model/steering.hpp"

namespace chaoscrypt::boids {

/// Sums over all agents. They are integers, so that the order of adding does not matter.
struct Census {
  static constexpr float kHeadingScale = 1 << 24;

  std::int64_t headingX = 0;
  std::int64_t headingY = 0;
  std::int64_t candidates = 0;
  std::int64_t neighbours = 0;

  CHAOSCRYPT_SHARED void add(const Agent& agent, const Sightings& sightings) {
    const Vector heading = directionOf({agent.vx, agent.vy}) * kHeadingScale;
    headingX += static_cast<std::int32_t>(heading.x);
    headingY += static_cast<std::int32_t>(heading.y);
    candidates += sightings.candidates;
    neighbours += sightings.neighbours;
  }

  Census& operator+=(const Census& other) {
    headingX += other.headingX;
    headingY += other.headingY;
    candidates += other.candidates;
    neighbours += other.neighbours;
    return *this;
  }

  /// The length of the mean heading: near 0 in a random crowd, and 1 when all go one way.
  double order(std::uint32_t agents) const {
    if (agents == 0) return 0;
    return std::hypot(static_cast<double>(headingX), static_cast<double>(headingY)) / kHeadingScale / agents;
  }
};

}  // namespace chaoscrypt::boids
