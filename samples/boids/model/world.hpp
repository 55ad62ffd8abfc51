#pragma once

#include <cstdint>

#include "chaoscrypt/host_device.hpp"

/// Lengths are in view radii, the distance that an agent sees, and times are in steps.
namespace chaoscrypt::boids {

/// A position is a 32-bit fraction of the world's side. The world then wraps round with the integers, a
/// difference is the shortest way between two agents, and a huge world is as precise at its far edge as at 0.
struct alignas(16) Agent {
  std::uint32_t x;
  std::uint32_t y;
  float vx;
  float vy;
};

struct Vector {
  float x;
  float y;
};

CHAOSCRYPT_SHARED Vector operator+(Vector a, Vector b) {
  return {a.x + b.x, a.y + b.y};
}
CHAOSCRYPT_SHARED Vector operator-(Vector a, Vector b) {
  return {a.x - b.x, a.y - b.y};
}
CHAOSCRYPT_SHARED Vector operator*(Vector a, float factor) {
  return {a.x * factor, a.y * factor};
}
CHAOSCRYPT_SHARED float dot(Vector a, Vector b) {
  return a.x * b.x + a.y * b.y;
}

struct Disc {
  Vector centre;
  float radius;

  CHAOSCRYPT_SHARED bool contains(Vector point) const {
    return dot(point - centre, point - centre) < radius * radius;
  }
};

/// Multiples of the standard strength of each rule. 0 turns a rule off.
struct Weights {
  float alignment = 1;
  float cohesion = 1;
  float separation = 1;
  float goal = 1;
};

/// Cells are more than one view radius across, so an agent's neighbours lie in the 3 x 3 cells around it.
struct Grid {
  std::uint32_t columns;
  std::uint32_t rows;

  CHAOSCRYPT_SHARED std::uint32_t cells() const { return columns * rows; }
  CHAOSCRYPT_SHARED std::uint32_t columnOf(const Agent& agent) const {
    return static_cast<std::uint32_t>(std::uint64_t{agent.x} * columns >> 32);
  }
  CHAOSCRYPT_SHARED std::uint32_t rowOf(const Agent& agent) const {
    return static_cast<std::uint32_t>(std::uint64_t{agent.y} * rows >> 32);
  }
  CHAOSCRYPT_SHARED std::uint32_t cellOf(const Agent& agent) const {
    return rowOf(agent) * columns + columnOf(agent);
  }
  /// The low bits that cell ids use; at least 1.
  int cellBits() const {
    int bits = 1;
    while ((cells() - 1) >> bits != 0) ++bits;
    return bits;
  }
};

constexpr std::uint32_t kMaxObstacles = 64;

/// All that stays the same in a run. It is passed to kernels by value.
struct World {
  std::uint32_t agents;
  std::uint64_t seed;
  Vector size;
  Vector unit;  ///< The length of 1 in a position.
  Grid grid;
  Weights weights;
  float safetyRadius;
  bool hasGoal;
  Disc goal;
  std::uint32_t obstacleCount;
  Disc obstacles[kMaxObstacles];

  CHAOSCRYPT_SHARED Vector placeOf(const Agent& agent) const {
    return {static_cast<float>(agent.x) * unit.x, static_cast<float>(agent.y) * unit.y};
  }
  CHAOSCRYPT_SHARED bool isBlocked(Vector point) const {
    for (std::uint32_t i = 0; i < obstacleCount; ++i) {
      if (obstacles[i].contains(point)) return true;
    }
    return false;
  }
};

}  // namespace chaoscrypt::boids
