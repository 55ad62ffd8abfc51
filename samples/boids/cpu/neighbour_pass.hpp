#pragma once

#include "model/steering.hpp"

namespace chaoscrypt::boids {

/// `agents` are sorted by cell.
void advanceOnGrid(const World& world, const Agent* agents, const std::uint32_t* cellStarts,
                   const Outcome& outcome);
void advanceAllPairs(const World& world, const Agent* agents, const Outcome& outcome);

}  // namespace chaoscrypt::boids
