#pragma once

#include <cmath>

#include "model/perception.hpp"
#include "model/placement.hpp"

/// The rules: from what an agent sees to its next state.
namespace chaoscrypt::boids {

// The change of velocity in a step, at weight 1.
constexpr float kAlignment = 0.1F;   ///< Of the difference from the neighbours' mean velocity.
constexpr float kCohesion = 0.004F;  ///< Of the way to the neighbours' centre.
constexpr float kSeparation = 0.01F;
constexpr float kGoalPull = 0.001F;
constexpr float kAvoidance = 0.01F;  ///< At an obstacle's edge; it fades to 0 one view radius away.

/// Zero for a vector too short to have one.
CHAOSCRYPT_SHARED Vector directionOf(Vector vector) {
  const float squared = dot(vector, vector);
  return squared > 1e-20F ? vector * (1 / sqrtf(squared)) : Vector{0, 0};
}

CHAOSCRYPT_SHARED Vector flock(const Weights& weights, Vector velocity, const Neighbourhood& seen) {
  if (seen.count == 0) return {0, 0};
  const float share = 1 / seen.count;
  return (seen.velocity * share - velocity) * (kAlignment * weights.alignment) +
         seen.offset * (share * kCohesion * weights.cohesion) +
         seen.push * (kSeparation * weights.separation);
}

CHAOSCRYPT_SHARED Vector avoid(const Disc& obstacle, Vector place) {
  const Vector away = place - obstacle.centre;
  const float reach = obstacle.radius + 1;
  if (dot(away, away) >= reach * reach) return {0, 0};
  const float nearness = reach - sqrtf(dot(away, away));
  return directionOf(away) * (kAvoidance * nearness * nearness);
}

CHAOSCRYPT_SHARED Vector limitSpeed(Vector wanted, Vector previous) {
  const float speed = sqrtf(dot(wanted, wanted));
  if (speed < 1e-9F) return previous;
  return wanted * (fminf(fmaxf(speed, kLeastSpeed), kTopSpeed) / speed);
}

/// A distance as a change of position, modulo 2^32.
CHAOSCRYPT_SHARED std::uint32_t toUnits(float distance, float unit) {
  return static_cast<std::uint32_t>(static_cast<std::int32_t>(distance / unit));
}

CHAOSCRYPT_SHARED Agent advance(const World& world, const Agent& agent, const Neighbourhood& seen) {
  const Vector place = world.placeOf(agent);
  if (world.hasGoal && world.goal.contains(place)) return reenter(world, agent);

  const Vector previous{agent.vx, agent.vy};
  Vector velocity = previous + flock(world.weights, previous, seen);
  if (world.hasGoal) {
    velocity = velocity + directionOf(world.goal.centre - place) * (kGoalPull * world.weights.goal);
  }
  for (std::uint32_t i = 0; i < world.obstacleCount; ++i)
    velocity = velocity + avoid(world.obstacles[i], place);
  velocity = limitSpeed(velocity, previous);

  const Agent moved{agent.x + toUnits(velocity.x, world.unit.x), agent.y + toUnits(velocity.y, world.unit.y),
                    velocity.x, velocity.y};
  // A crowd can press harder than avoidance pushes back. The agent then turns round where it stands.
  if (world.isBlocked(world.placeOf(moved)) && !world.isBlocked(place)) {
    return {agent.x, agent.y, -velocity.x, -velocity.y};
  }
  return moved;
}

/// Where a neighbour pass writes.
struct Outcome {
  Agent* agents;
  Sightings* sightings;

  /// `shown` counts the agent itself.
  CHAOSCRYPT_SHARED void record(const World& world, std::uint32_t index, const Agent& agent,
                                const Neighbourhood& seen, std::uint32_t shown) const {
    agents[index] = advance(world, agent, seen);
    sightings[index] = {shown - 1, static_cast<std::uint32_t>(seen.count)};
  }
};

}  // namespace chaoscrypt::boids
