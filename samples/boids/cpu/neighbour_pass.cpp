// Like a warp, a vector holds several agents and is shown one candidate at a time. Each agent's sums are thus
// added in one order, whatever the instruction set or the number of threads.
#include "cpu/neighbour_pass.hpp"

#include <algorithm>
#include <cstring>

#include "model/cells.hpp"

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define CHAOSCRYPT_ALSO_AVX2 __attribute__((target_clones("avx2", "default")))
#else
#define CHAOSCRYPT_ALSO_AVX2
#endif

namespace chaoscrypt::boids {
namespace {

constexpr std::uint32_t kLanes = 8;

struct EightAgents {
  using Word = std::uint32_t __attribute__((vector_size(4 * kLanes)));
  using Signed = std::int32_t __attribute__((vector_size(4 * kLanes)));
  using Float = float __attribute__((vector_size(4 * kLanes)));

  static CHAOSCRYPT_SHARED Float asSigned(const Word& word) {
    return __builtin_convertvector(__builtin_convertvector(word, Signed), Float);
  }
  static CHAOSCRYPT_SHARED Float squaredLength(const Float& x, const Float& y) { return x * x + y * y; }
  static CHAOSCRYPT_SHARED Float divide(float a, const Float& b) { return a / b; }
  static CHAOSCRYPT_SHARED bool any(const Signed& seen) {
    using Half = std::uint64_t __attribute__((vector_size(2 * kLanes)));
    Half halves[2];
    std::memcpy(halves, &seen, sizeof halves);
    const Half either = halves[0] | halves[1];
    return (either[0] | either[1]) != 0;
  }
  static CHAOSCRYPT_SHARED float lane(Float value, std::uint32_t index) { return value[index]; }
};

using BatchPerception = Perception<EightAgents>;

/// A batch has 1 to kLanes agents. Spare lanes repeat the last.
CHAOSCRYPT_SHARED BatchPerception perceive(const World& world, const Agent* agents, Run batch) {
  EightAgents::Word x{};
  EightAgents::Word y{};
  for (std::uint32_t lane = 0; lane < kLanes; ++lane) {
    const Agent& agent = agents[std::min(batch.begin + lane, batch.end - 1)];
    x[lane] = agent.x;
    y[lane] = agent.y;
  }
  return {world, x, y};
}

CHAOSCRYPT_SHARED void record(const World& world, const Agent* agents, Run batch, BatchPerception perception,
                              std::uint32_t shown, const Outcome& outcome) {
  for (std::uint32_t i = batch.begin; i < batch.end; ++i) {
    outcome.record(world, i, agents[i], perception.result(agents[i], i - batch.begin), shown);
  }
}

/// The batch lies in one cell.
CHAOSCRYPT_ALSO_AVX2 void advanceBatchOnGrid(const World& world, const Agent* agents,
                                             const std::uint32_t* cellStarts, Run batch,
                                             const Outcome& outcome) {
  BatchPerception perception = perceive(world, agents, batch);
  const Surroundings around(world.grid, cellStarts, agents[batch.begin]);
  std::uint32_t shown = 0;
  for (std::uint32_t index = 0; index < around.runs(); ++index) {
    const Run run = around.run(index);
    for (std::uint32_t i = run.begin; i < run.end; ++i) perception.show(agents[i]);
    shown += run.end - run.begin;
  }
  record(world, agents, batch, perception, shown, outcome);
}

CHAOSCRYPT_ALSO_AVX2 void advanceBatchAllPairs(const World& world, const Agent* agents, Run batch,
                                               const Outcome& outcome) {
  BatchPerception perception = perceive(world, agents, batch);
  for (std::uint32_t i = 0; i < world.agents; ++i) perception.showLikelyFar(agents[i]);
  record(world, agents, batch, perception, world.agents, outcome);
}

}  // namespace

void advanceOnGrid(const World& world, const Agent* agents, const std::uint32_t* cellStarts,
                   const Outcome& outcome) {
  // Threads share out agents, not cells, so a clump in one cell still occupies them all.
  constexpr std::uint32_t kChunk = 64 * kLanes;
#pragma omp parallel for schedule(dynamic) if (world.agents > kChunk)
  for (std::uint32_t chunk = 0; chunk < world.agents; chunk += kChunk) {
    const std::uint32_t chunkEnd = std::min(chunk + kChunk, world.agents);
    for (std::uint32_t begin = chunk; begin < chunkEnd;) {
      const std::uint32_t cellEnd = cellStarts[world.grid.cellOf(agents[begin]) + 1];
      const std::uint32_t end = std::min({begin + kLanes, cellEnd, chunkEnd});
      advanceBatchOnGrid(world, agents, cellStarts, {begin, end}, outcome);
      begin = end;
    }
  }
}

void advanceAllPairs(const World& world, const Agent* agents, const Outcome& outcome) {
#pragma omp parallel for schedule(dynamic, 8)
  for (std::uint32_t begin = 0; begin < world.agents; begin += kLanes) {
    advanceBatchAllPairs(world, agents, {begin, std::min(begin + kLanes, world.agents)}, outcome);
  }
}

}  // namespace chaoscrypt::boids
