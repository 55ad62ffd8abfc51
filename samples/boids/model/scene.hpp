#pragma once

#include <optional>
#include <vector>

#include "model/world.hpp"

namespace chaoscrypt::boids {

/// Indices stay below 2^31.
constexpr std::uint32_t kMaxAgents = 2'000'000'000;
constexpr double kLeastDensity = 0.001;
constexpr double kMostDensity = 1e9;
constexpr double kMostWeight = 10;

/// What the user chooses. So that a scene suits any number of agents, the centre of a disc is in fractions of
/// the world's width and height, from the top left, and its radius is a fraction of the height.
struct Scene {
  std::uint32_t agents = 15'360;
  double density = 22;  ///< Agents a square view radius. Nine cells then hold about 200.
  std::uint64_t seed = 1;
  Weights weights;
  float safetyRadius = 0.3F;
  std::optional<Disc> goal;
  std::vector<Disc> obstacles;
};

/// Adds staggered pillars, and a goal behind them unless there is one.
void addCrowdLayout(Scene& scene);

/// Throws BadArgument for a value out of range.
World makeWorld(const Scene& scene);

}  // namespace chaoscrypt::boids
