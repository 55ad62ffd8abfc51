#pragma once

#include <cmath>

#include "model/world.hpp"

/// Where agents enter the world. Every random number is a hash, so no result depends on the order of threads.
namespace chaoscrypt::boids {

constexpr float kLeastSpeed = 0.03F;
constexpr float kTopSpeed = 0.06F;
constexpr float kFullTurn = 6.2831853F;

/// One step of Steele, Lea and Flood's SplitMix64.
CHAOSCRYPT_SHARED std::uint64_t scramble(std::uint64_t bits) {
  bits += 0x9e3779b97f4a7c15U;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
  return bits ^ bits >> 31;
}

/// Moves the agent to a random place clear of obstacles, with x = left + (a random word & xMask). Returns
/// false if it found none.
CHAOSCRYPT_SHARED bool scatter(const World& world, std::uint64_t bits, std::uint32_t left,
                               std::uint32_t xMask, Agent& agent) {
  constexpr int kTries = 64;
  CHAOSCRYPT_ROLLED
  for (int attempt = 0; attempt < kTries; ++attempt) {
    bits = scramble(bits);
    agent.x = left + (static_cast<std::uint32_t>(bits) & xMask);
    agent.y = static_cast<std::uint32_t>(bits >> 32);
    if (!world.isBlocked(world.placeOf(agent))) return true;
  }
  return false;
}

/// Agent `index` at the start: anywhere, heading any way.
CHAOSCRYPT_SHARED Agent spawn(const World& world, std::uint32_t index) {
  const std::uint64_t bits = scramble(scramble(world.seed) + index);
  const float heading = static_cast<float>(bits >> 40) * 0x1p-24F * kFullTurn;
  constexpr float kSpeed = (kLeastSpeed + kTopSpeed) / 2;
  Agent agent{0, 0, kSpeed * cosf(heading), kSpeed * sinf(heading)};
  scatter(world, bits, 0, ~0U, agent);
  return agent;
}

/// An agent that has reached the goal comes back in the sixteenth of the world that is farthest from it.
CHAOSCRYPT_SHARED Agent reenter(const World& world, const Agent& arrived) {
  constexpr std::uint32_t kStrip = ~0U >> 4;
  const bool fromLeft = 2 * world.goal.centre.x >= world.size.x;
  Agent agent{0, 0, fromLeft ? kLeastSpeed : -kLeastSpeed, 0};
  const std::uint64_t bits = std::uint64_t{arrived.x} << 32 | arrived.y;
  return scatter(world, bits, fromLeft ? 0 : ~kStrip, kStrip, agent) ? agent : arrived;
}

}  // namespace chaoscrypt::boids
