#include "gpu/kernels.hpp"

#include <algorithm>

#include "chaoscrypt/cuda/launch.cuh"
#include "model/cells.hpp"

// __grid_constant__ lets a kernel index the obstacles where they are, instead of in a copy for each thread.
namespace chaoscrypt::boids::kernels {
namespace {

using cuda::threadX;

/// The threads of a block.
constexpr std::uint32_t kTile = 256;

template <class... Parameters, class... Arguments>
void launchEach(void (*kernel)(Parameters...), std::uint32_t count, const Arguments&... arguments) {
  if (count > 0) cuda::launch(kernel, {{(count - 1) / kTile + 1, 1}, {kTile, 1}}, nullptr, arguments...);
}

/// As one 16-byte access, where a copy of the struct may be four.
__device__ Agent load(const Agent* agent) {
  const uint4 words = *reinterpret_cast<const uint4*>(agent);
  return {words.x, words.y, __uint_as_float(words.z), __uint_as_float(words.w)};
}

__global__ void spawnKernel(const __grid_constant__ World world, Agent* agents) {
  const std::uint32_t i = threadX();
  if (i < world.agents) agents[i] = spawn(world, i);
}

__global__ void listCellsKernel(Grid grid, std::uint32_t count, const Agent* agents, std::uint32_t* cells,
                                std::uint32_t* indices) {
  const std::uint32_t i = threadX();
  if (i >= count) return;
  cells[i] = grid.cellOf(agents[i]);
  indices[i] = i;
}

__global__ void reorderKernel(std::uint32_t count, const Agent* from, const std::uint32_t* indices,
                              Agent* to) {
  const std::uint32_t i = threadX();
  if (i < count) to[i] = load(from + indices[i]);
}

__global__ void cellStartsKernel(std::uint32_t cells, std::uint32_t count, const std::uint32_t* sortedCells,
                                 std::uint32_t* cellStarts) {
  const std::uint32_t cell = threadX();
  if (cell <= cells) cellStarts[cell] = findCellStart(sortedCells, count, cell);
}

/// The agents of a warp lie in a cell or two, so its threads read the same candidates, from the cache.
__global__ void gridKernel(const __grid_constant__ World world, const Agent* __restrict__ agents,
                           const std::uint32_t* __restrict__ cellStarts, Outcome outcome) {
  const std::uint32_t self = threadX();
  if (self >= world.agents) return;
  const Agent agent = load(agents + self);
  Perception<OneAgent> perception(world, agent.x, agent.y);
  const Surroundings around(world.grid, cellStarts, agent);
  std::uint32_t shown = 0;
#pragma unroll 1
  for (std::uint32_t index = 0; index < around.runs(); ++index) {
    const Run run = around.run(index);
    const Agent* other = agents + run.begin;
#pragma unroll 4
    for (std::uint32_t left = run.end - run.begin; left > 0; --left) perception.show(load(other++));
    shown += run.end - run.begin;
  }
  outcome.record(world, self, agent, perception.result(agent), shown);
}

/// The block brings the crowd through shared memory, a tile at a time.
__global__ void allPairsKernel(const __grid_constant__ World world, const Agent* __restrict__ agents,
                               Outcome outcome) {
  __shared__ Agent tile[kTile];
  const std::uint32_t self = threadX();
  const Agent agent = load(agents + min(self, world.agents - 1));
  Perception<OneAgent> perception(world, agent.x, agent.y);
  for (std::uint32_t first = 0; first < world.agents; first += kTile) {
    const std::uint32_t count = min(kTile, world.agents - first);
    if (threadIdx.x < count) tile[threadIdx.x] = load(agents + first + threadIdx.x);
    __syncthreads();
#pragma unroll 8
    for (std::uint32_t i = 0; i < count; ++i) perception.showLikelyFar(tile[i]);
    __syncthreads();
  }
  if (self < world.agents) outcome.record(world, self, agent, perception.result(agent), world.agents);
}

/// Every thread of the warp must call it.
__device__ void addFromWarp(std::int64_t* total, std::int64_t value) {
  for (int apart = warpSize / 2; apart > 0; apart /= 2) value += __shfl_down_sync(~0U, value, apart);
  if (threadIdx.x % warpSize == 0) atomicAdd(reinterpret_cast<unsigned long long*>(total), value);
}

__global__ void censusKernel(std::uint32_t count, const Agent* agents, const Sightings* sightings,
                             Census* total) {
  Census part;
  for (std::uint32_t i = threadX(); i < count; i += gridDim.x * blockDim.x) part.add(agents[i], sightings[i]);
  addFromWarp(&total->headingX, part.headingX);
  addFromWarp(&total->headingY, part.headingY);
  addFromWarp(&total->candidates, part.candidates);
  addFromWarp(&total->neighbours, part.neighbours);
}

__global__ void stampKernel(const __grid_constant__ World world, View view, const Agent* agents,
                            std::uint32_t* marks) {
  const std::uint32_t i = threadX();
  const auto mark = [marks](int pixel, std::uint32_t value) { atomicMax(marks + pixel, value); };
  if (i < world.agents) stamp(world, view, load(agents + i), mark);
}

__global__ void shadeKernel(const __grid_constant__ World world, View view, const std::uint32_t* marks,
                            Colour* frame) {
  const auto pixel = static_cast<int>(threadX());
  if (threadX() >= view.pixels()) return;
  frame[pixel] = shade(world, view, pixel % view.width, pixel / view.width, marks[pixel]);
}

}  // namespace

void spawnAll(const World& world, Agent* agents) {
  launchEach(spawnKernel, world.agents, world, agents);
}

void listCells(const World& world, const Agent* agents, std::uint32_t* cells, std::uint32_t* indices) {
  launchEach(listCellsKernel, world.agents, world.grid, world.agents, agents, cells, indices);
}

void reorder(const World& world, const Agent* from, const std::uint32_t* indices, Agent* to) {
  launchEach(reorderKernel, world.agents, world.agents, from, indices, to);
}

void findCellStarts(const World& world, const std::uint32_t* sortedCells, std::uint32_t* cellStarts) {
  const std::uint32_t cells = world.grid.cells();
  launchEach(cellStartsKernel, cells + 1, cells, world.agents, sortedCells, cellStarts);
}

void advanceOnGrid(const World& world, const Agent* agents, const std::uint32_t* cellStarts,
                   const Outcome& outcome) {
  launchEach(gridKernel, world.agents, world, agents, cellStarts, outcome);
}

void advanceAllPairs(const World& world, const Agent* agents, const Outcome& outcome) {
  launchEach(allPairsKernel, world.agents, world, agents, outcome);
}

void addToCensus(const World& world, const Agent* agents, const Sightings* sightings, Census* total) {
  // Enough to fill a large GPU, and few enough that the atomic additions cost little.
  constexpr std::uint32_t kMostThreads = 1 << 18;
  launchEach(censusKernel, std::min(world.agents, kMostThreads), world.agents, agents, sightings, total);
}

void stampAll(const World& world, const View& view, const Agent* agents, std::uint32_t* marks) {
  launchEach(stampKernel, world.agents, world, view, agents, marks);
}

void shadeAll(const World& world, const View& view, const std::uint32_t* marks, Colour* frame) {
  launchEach(shadeKernel, view.pixels(), world, view, marks, frame);
}

}  // namespace chaoscrypt::boids::kernels
