#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "chaoscrypt/error.hpp"
#include "cpu/radix_sort.hpp"
#include "model/cells.hpp"
#include "model/scene.hpp"
#include "model/steering.hpp"
#include "program/search.hpp"

namespace chaoscrypt::boids {
namespace {

World worldOf(std::uint32_t agents, double density) {
  Scene scene;
  scene.agents = agents;
  scene.density = density;
  return makeWorld(scene);
}

TEST(BoidsWorld, GrowsAtAFixedDensityAndKeepsCellsWiderThanTheView) {
  for (const std::uint32_t agents : {1000U, 15'360U, 16'000'000U, kMaxAgents}) {
    for (const double density : {kLeastDensity, 1.0, 22.0, 500.0}) {
      const World world = worldOf(agents, density);
      EXPECT_NEAR(agents / (double{world.size.x} * world.size.y) / density, 1, 1e-6);
      EXPECT_GT(world.size.x / world.grid.columns, 1);
      EXPECT_GT(world.size.y / world.grid.rows, 1);
      EXPECT_LE(std::uint64_t{world.grid.columns} * world.grid.rows, std::max(agents, 1024U));
    }
  }
}

TEST(BoidsWorld, CountsOnlyTheBitsThatCellIdsUse) {
  EXPECT_EQ((Grid{1, 1}.cellBits()), 1);
  EXPECT_EQ((Grid{16, 16}.cellBits()), 8);
  EXPECT_EQ((Grid{257, 1}.cellBits()), 9);
  EXPECT_EQ((Grid{50'000, 40'000}.cellBits()), 31);
}

TEST(BoidsWorld, RefusesValuesOutOfRange) {
  EXPECT_THROW(worldOf(kMaxAgents + 1, 22), Error);
  EXPECT_THROW(worldOf(10, 0), Error);
  EXPECT_THROW(worldOf(10, NAN), Error);
  Scene scene;
  scene.obstacles.assign(kMaxObstacles, {{0.5F, 0.5F}, 0.1F});
  EXPECT_EQ(makeWorld(scene).obstacleCount, kMaxObstacles);
  scene.obstacles.push_back(scene.obstacles[0]);
  EXPECT_THROW(makeWorld(scene), Error);
}

TEST(BoidsCells, SurroundingsHoldEachAdjacentCellOnce) {
  for (std::uint32_t shape = 0; shape < 25; ++shape) {
    const Grid grid{shape % 5 + 1, shape / 5 + 1};
    std::vector<std::uint32_t> starts(grid.cells() + 1);  // Agent i is alone in cell i.
    std::iota(starts.begin(), starts.end(), 0);
    for (std::uint32_t cell = 0; cell < grid.cells(); ++cell) {
      const std::uint32_t column = cell % grid.columns;
      const std::uint32_t row = cell / grid.columns;
      std::set<std::uint32_t> adjacent;
      for (std::uint32_t i = 0; i < 9; ++i) {
        adjacent.insert((row + grid.rows + i / 3 - 1) % grid.rows * grid.columns +
                        (column + grid.columns + i % 3 - 1) % grid.columns);
      }
      const Agent agent{~0U / grid.columns * column + 100, ~0U / grid.rows * row + 100, 0, 0};
      const Surroundings around(grid, starts.data(), agent);
      std::vector<std::uint32_t> found;
      for (std::uint32_t index = 0; index < around.runs(); ++index) {
        for (std::uint32_t i = around.run(index).begin; i < around.run(index).end; ++i) found.push_back(i);
      }
      EXPECT_TRUE(std::is_permutation(found.begin(), found.end(), adjacent.begin(), adjacent.end()))
          << "cell " << cell << " of " << grid.columns << " x " << grid.rows;
    }
  }
}

TEST(BoidsRadixSort, IsAStableSort) {
  for (const int bits : {1, 8, 11, 12, 23, 32}) {
    for (const std::uint32_t count : {0U, 1U, 20'001U}) {
      KeyedIndices pairs;
      for (std::uint32_t i = 0; i < count; ++i) {
        pairs.keys.push_back(static_cast<std::uint32_t>(scramble(i) >> (64 - bits)));
        pairs.indices.push_back(i);
      }
      const std::vector<std::uint32_t> keys = pairs.keys;
      std::vector<std::uint32_t> expected = pairs.indices;
      std::stable_sort(expected.begin(), expected.end(), [&](auto a, auto b) { return keys[a] < keys[b]; });
      KeyedIndices spare;
      radixSort(pairs, spare, bits);
      EXPECT_TRUE(pairs.indices == expected) << bits << " bits";
      EXPECT_TRUE(std::is_sorted(pairs.keys.begin(), pairs.keys.end())) << bits << " bits";
    }
  }
}

/// The change in velocity of an agent that heads right, with another below it that heads up.
Vector turnBeside(float distance, const Weights& weights) {
  World world = worldOf(1000, 1);
  world.weights = weights;
  const Agent self{0, 0, 0.045F, 0};
  Perception<OneAgent> perception(world, self.x, self.y);
  perception.show(self);
  perception.show({0, toUnits(distance, world.unit.y), 0, -0.045F});
  const Agent next = advance(world, self, perception.result(self));
  return {next.vx - self.vx, next.vy - self.vy};
}

TEST(BoidsRules, EachTurnsAnAgentItsOwnWay) {
  EXPECT_NEAR(turnBeside(0.5F, {1, 0, 0}).y, -0.0045, 1e-7);
  EXPECT_NEAR(turnBeside(0.5F, {2, 0, 0}).x, -0.009, 1e-7);
  EXPECT_NEAR(turnBeside(0.5F, {0, 1, 0}).y, 0.002, 1e-7);
  EXPECT_NEAR(turnBeside(0.1F, {0, 0, 1}).y, -0.01 * 0.1 * (0.09 / 0.011 - 1), 1e-7);
  EXPECT_EQ(turnBeside(0.31F, {0, 0, 1}).y, 0) << "outside the safety radius";
  EXPECT_EQ(turnBeside(1.01F, {1, 1, 1}).y, 0) << "out of view";
}

TEST(BoidsRules, AnArrivalReentersAtTheFarSide) {
  for (const float goalX : {0.25F, 0.75F}) {
    Scene scene;
    scene.goal = Disc{{goalX, 0.5F}, 0.1F};
    const World world = makeWorld(scene);
    const Agent next = advance(world, {static_cast<std::uint32_t>(goalX * 0x1p32F), 1U << 31, 0, 0.04F}, {});
    EXPECT_EQ(next.x >> 28, goalX < 0.5F ? 15U : 0U);
    EXPECT_EQ(next.vx < 0, goalX < 0.5F);
  }
}

TEST(BoidsSearch, FindsTheLimitWithinTwoPercent) {
  for (const double limit : {0.0, 1.0, 999.0, 1000.0, 15'360.0, 123'456'789.0, 1.9e9}) {
    const Search search = findLargestCrowd([&](std::uint32_t agents) { return 40.0 * agents / limit; }, 40);
    EXPECT_LE(search.largest, limit);
    EXPECT_GE(search.largest * 1.02, limit);
    EXPECT_LT(search.trials.size(), 30U);
  }
  EXPECT_EQ(findLargestCrowd([](std::uint32_t /*agents*/) { return 1.0; }, 40).largest, kMaxAgents);
}

}  // namespace
}  // namespace chaoscrypt::boids
