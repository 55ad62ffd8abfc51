#pragma once

#include "model/census.hpp"
#include "model/painting.hpp"

/// Each queues one kernel on the default stream. Pointers are to device memory.
namespace chaoscrypt::boids::kernels {

void spawnAll(const World& world, Agent* agents);

void listCells(const World& world, const Agent* agents, std::uint32_t* cells, std::uint32_t* indices);
void reorder(const World& world, const Agent* from, const std::uint32_t* indices, Agent* to);
void findCellStarts(const World& world, const std::uint32_t* sortedCells, std::uint32_t* cellStarts);
void advanceOnGrid(const World& world, const Agent* agents, const std::uint32_t* cellStarts,
                   const Outcome& outcome);
void advanceAllPairs(const World& world, const Agent* agents, const Outcome& outcome);

void addToCensus(const World& world, const Agent* agents, const Sightings* sightings, Census* total);

/// `marks` starts as zeros.
void stampAll(const World& world, const View& view, const Agent* agents, std::uint32_t* marks);
void shadeAll(const World& world, const View& view, const std::uint32_t* marks, Colour* frame);

}  // namespace chaoscrypt::boids::kernels
