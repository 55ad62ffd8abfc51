#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "cpu/simulation.hpp"
#include "gpu/simulation.hpp"
#include "model/scene.hpp"
#include "support/gpu.hpp"

namespace chaoscrypt::boids {
namespace {

using Agents = std::vector<Agent>;

Scene sceneOf(std::uint32_t agents, double density = 22) {
  Scene scene;
  scene.agents = agents;
  scene.density = density;
  return scene;
}

Agents randomAgents(const World& world) {
  Agents agents(world.agents);
  for (std::uint32_t i = 0; i < world.agents; ++i) agents[i] = spawn(world, i);
  return agents;
}

template <class Value>
bool sameBytes(const std::vector<Value>& a, const std::vector<Value>& b) {
  const auto* const first = reinterpret_cast<const std::uint8_t*>(a.data());
  return a.size() == b.size() &&
         std::equal(first, first + a.size() * sizeof(Value), reinterpret_cast<const std::uint8_t*>(b.data()));
}

/// The reference: every other agent in turn, summed in double precision, without Perception.
Neighbourhood lookAround(const World& world, const Agents& agents, std::size_t self) {
  double sums[7] = {};
  for (std::size_t i = 0; i < agents.size(); ++i) {
    const float dx =
        static_cast<float>(static_cast<std::int32_t>(agents[i].x - agents[self].x)) * world.unit.x;
    const float dy =
        static_cast<float>(static_cast<std::int32_t>(agents[i].y - agents[self].y)) * world.unit.y;
    const float squared = dx * dx + dy * dy;
    if (i == self || squared >= 1) continue;
    const double push = std::max(0.0, world.safetyRadius * world.safetyRadius / (squared + 1e-3) - 1);
    const double terms[7] = {1, agents[i].vx, agents[i].vy, dx, dy, -push * dx, -push * dy};
    for (int term = 0; term < 7; ++term) sums[term] += terms[term];
  }
  const auto sum = [&](int term) { return static_cast<float>(sums[term]); };
  return {sum(0), {sum(1), sum(2)}, {sum(3), sum(4)}, {sum(5), sum(6)}};
}

/// Where each agent after a step was before it.
std::vector<std::size_t> origins(const World& world, const Agents& agents, Method method) {
  std::vector<std::size_t> order(agents.size());
  std::iota(order.begin(), order.end(), 0);
  if (method == Method::AllPairs) return order;
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return world.grid.cellOf(agents[a]) < world.grid.cellOf(agents[b]);
  });
  return order;
}

/// The largest difference in position or velocity.
float difference(const World& world, const Agent& a, const Agent& b) {
  return std::max({std::abs(OneAgent::asSigned(a.x - b.x)) * world.unit.x,
                   std::abs(OneAgent::asSigned(a.y - b.y)) * world.unit.y, std::abs(a.vx - b.vx),
                   std::abs(a.vy - b.vy)});
}

/// The parameter says whether it runs on the GPU.
class Boids : public test::GpuTest, public testing::WithParamInterface<bool> {
 protected:
  void SetUp() override {
    if (GetParam()) GpuTest::SetUp();
  }

  static std::unique_ptr<Simulation> simulate(const World& world, Method method = Method::Grid) {
    return GetParam() ? simulateOnGpu(world, method) : simulateOnCpu(world, method);
  }

  static std::unique_ptr<Simulation> after(int steps, const Scene& scene, Method method = Method::Grid) {
    std::unique_ptr<Simulation> simulation = simulate(makeWorld(scene), method);
    for (int i = 0; i < steps; ++i) simulation->step();
    return simulation;
  }

  /// One step of both methods gives the reference's neighbours and state, for every `stride`th agent.
  static void expectReferenceStep(const World& world, const Agents& agents, float tolerance = 2e-6F,
                                  std::size_t stride = 1) {
    for (const Method method : {Method::Grid, Method::AllPairs}) {
      SCOPED_TRACE(testing::Message()
                   << world.agents << (method == Method::Grid ? " on the grid" : " in pairs"));
      const std::unique_ptr<Simulation> simulation = simulate(world, method);
      simulation->setAgents(agents);
      simulation->step();
      const Agents next = simulation->agents();
      const std::vector<Sightings> sightings = simulation->sightings();
      const std::vector<std::size_t> origin = origins(world, agents, method);
      ASSERT_EQ(next.size(), agents.size());
      for (std::size_t i = 0; i < next.size(); i += stride) {
        const Neighbourhood seen = lookAround(world, agents, origin[i]);
        ASSERT_EQ(sightings[i].neighbours, seen.count) << "agent " << i;
        ASSERT_TRUE(std::isfinite(next[i].vx + next[i].vy)) << "agent " << i;
        ASSERT_LE(difference(world, next[i], advance(world, agents[origin[i]], seen)), tolerance)
            << "agent " << i;
      }
    }
  }
};

TEST_P(Boids, MethodsMatchTheReferenceAtAnySize) {
  // These include grids of 1, 2 and 3 cells a side, and counts around a vector, a block and a chunk.
  for (const std::uint32_t agents : {0, 1, 2, 7, 8, 9, 60, 130, 200, 255, 256, 257, 400, 513, 3000}) {
    const World world = makeWorld(sceneOf(agents));
    expectReferenceStep(world, randomAgents(world));
  }
}

TEST_P(Boids, MethodsMatchTheReferenceWhereMostCellsAreEmpty) {
  for (const double density : {0.01, 0.5, 2.0}) {
    const World world = makeWorld(sceneOf(1500, density));
    expectReferenceStep(world, randomAgents(world));
  }
}

TEST_P(Boids, MethodsMatchTheReferenceAmongObstacles) {
  Scene scene = sceneOf(1500);
  addCrowdLayout(scene);
  expectReferenceStep(makeWorld(scene), after(40, scene)->agents());
}

TEST_P(Boids, MethodsMatchTheReferenceInALargeCrowd) {
  const Scene scene = sceneOf(GetParam() ? 1'000'000 : 12'000);
  expectReferenceStep(makeWorld(scene), after(5, scene)->agents(), 2e-6F, scene.agents / 300);
}

TEST_P(Boids, NeighboursReachAcrossTheEdges) {
  const World world = makeWorld(sceneOf(4, 0.01));
  const Agents corners{{0, 0, 0.04F, 0}, {~0U, 0, 0, 0.04F}, {0, ~0U, -0.04F, 0}, {~0U, ~0U, 0, -0.04F}};
  const std::unique_ptr<Simulation> simulation = simulate(world);
  simulation->setAgents(corners);
  simulation->step();
  EXPECT_EQ(simulation->census().neighbours, 4 * 3);

  const World wide = makeWorld(sceneOf(1000, 4));
  Agents rim = randomAgents(wide);
  for (std::size_t i = 0; i < rim.size(); ++i) {
    std::uint32_t& side = i % 2 == 0 ? rim[i].x : rim[i].y;
    side = (side >> 4) - (1U << 27);
  }
  expectReferenceStep(wide, rim);
}

TEST_P(Boids, AgentsOneViewRadiusApartAreJudgedAlike) {
  const World world = makeWorld(sceneOf(1000, 1));
  Agents agents = randomAgents(world);
  for (std::size_t i = 1; i < agents.size(); i += 2) {
    const Vector way = directionOf({agents[i].vx, agents[i].vy});
    agents[i].x = agents[i - 1].x + toUnits(way.x, world.unit.x);
    agents[i].y = agents[i - 1].y + toUnits(way.y, world.unit.y);
  }
  expectReferenceStep(world, agents);
}

TEST_P(Boids, AClumpInOneCellDropsNoNeighbours) {
  const World world = makeWorld(sceneOf(2000));
  // The first cell, the last cell, and one point.
  for (const auto& [corner, mask] :
       {std::pair(0U, ~0U >> 5), std::pair(~0U << 27, ~0U >> 5), std::pair(7U, 0U)}) {
    Agents agents = randomAgents(world);
    for (Agent& agent : agents) {
      agent.x = corner + (agent.x & mask);
      agent.y = corner + (agent.y & mask);
    }
    // Pushes from 2,000 agents nearly cancel, which leaves more rounding.
    expectReferenceStep(world, agents, 1e-4F);
    const std::unique_ptr<Simulation> simulation = simulate(world);
    simulation->setAgents(agents);
    simulation->step();
    EXPECT_EQ(simulation->census().neighbours, 2000 * 1999);
  }
}

TEST_P(Boids, TheCensusAddsUpEveryAgent) {
  for (const std::uint32_t agents : {0U, 1U, 5001U, GetParam() ? 300'001U : 20'001U}) {
    const std::unique_ptr<Simulation> simulation = after(1, sceneOf(agents));
    double x = 0;
    double y = 0;
    for (const Agent& agent : simulation->agents()) {
      x += agent.vx / std::hypot(agent.vx, agent.vy);
      y += agent.vy / std::hypot(agent.vx, agent.vy);
    }
    Census expected;
    for (const Sightings& sightings : simulation->sightings()) {
      expected.candidates += sightings.candidates;
      expected.neighbours += sightings.neighbours;
    }
    const Census census = simulation->census();
    EXPECT_NEAR(census.order(agents), std::hypot(x, y) / std::max(1U, agents), 1e-6);
    EXPECT_EQ(census.candidates, expected.candidates);
    EXPECT_EQ(census.neighbours, expected.neighbours);
  }
}

TEST_P(Boids, OneSeedGivesOneResult) {
  Scene scene = sceneOf(5000);
  addCrowdLayout(scene);
  const Agents first = after(20, scene)->agents();
  EXPECT_TRUE(sameBytes(first, after(20, scene)->agents()));
  EXPECT_TRUE(
      sameBytes(after(2, scene, Method::AllPairs)->agents(), after(2, scene, Method::AllPairs)->agents()));
  ++scene.seed;
  EXPECT_FALSE(sameBytes(first, after(20, scene)->agents()));
}

TEST_P(Boids, LengthyOrderRisesOnlyWithAlignment) {
  Scene scene = sceneOf(2000);
  EXPECT_LT(after(0, scene)->census().order(scene.agents), 0.1);
  EXPECT_GT(after(400, scene)->census().order(scene.agents), 0.9);
  scene.weights.alignment = 0;
  EXPECT_LT(after(400, scene)->census().order(scene.agents), 0.1);
}

TEST_P(Boids, LengthyACrowdHeadsForTheGoalAndNeverEntersAnObstacle) {
  Scene scene = sceneOf(1000, 8);
  scene.weights.goal = 10;
  addCrowdLayout(scene);
  const World world = makeWorld(scene);
  const std::unique_ptr<Simulation> simulation = simulate(world);
  int arrivals = 0;
  for (int step = 0; step < 600; ++step) {
    for (const Agent& agent : simulation->agents()) {
      for (std::uint32_t i = 0; i < world.obstacleCount; ++i) {
        const Vector away = world.placeOf(agent) - world.obstacles[i].centre;
        ASSERT_GT(std::hypot(away.x, away.y), world.obstacles[i].radius - 1e-4F) << "step " << step;
      }
      arrivals += world.goal.contains(world.placeOf(agent)) ? 1 : 0;
    }
    simulation->step();
  }
  EXPECT_GT(arrivals, 1000);
}

TEST_P(Boids, AFrameShowsHeadingsObstaclesAndTheGoal) {
  Scene scene = sceneOf(2);
  scene.obstacles = {{{0.5F, 0.5F}, 0.1F}};
  scene.goal = Disc{{0.9F, 0.5F}, 0.05F};
  const std::unique_ptr<Simulation> simulation = simulate(makeWorld(scene));
  simulation->setAgents({{1U << 30, 1U << 30, 0.04F, 0}, {~0U, ~0U, -0.04F, 0}});
  for (const View view : {View{161, 91}, View{320, 180}}) {
    std::vector<Colour> frame(view.pixels());
    simulation->draw(view, frame.data());
    const auto rgbAt = [&](double x, double y, int right = 0, int down = 0) {
      const Colour colour = frame[(static_cast<int>(y * view.height) + down) * view.width +
                                  static_cast<int>(x * view.width) + right];
      return colour.red << 16 | colour.green << 8 | colour.blue;
    };
    EXPECT_EQ(rgbAt(0.25, 0.25), 0xff4646) << "right is red";
    EXPECT_EQ(rgbAt(0.25, 0.25, -8, 3), 0xff4646) << "wide behind";
    EXPECT_EQ(rgbAt(0.25, 0.25, 8, 3), 0x0e1018) << "narrow ahead";
    EXPECT_EQ(rgbAt(1, 1, -1, -1), 0x46ffff) << "left is cyan";
    EXPECT_EQ(rgbAt(0.5, 0.5), 0x5c6068);
    EXPECT_EQ(rgbAt(0.9, 0.5), 0xebebeb);
  }
}

TEST_P(Boids, AFrameDoesNotDependOnTheOrderOfAgents) {
  const World world = makeWorld(sceneOf(20'000));
  const std::unique_ptr<Simulation> simulation = simulate(world);
  const View view{64, 36};
  std::vector<Colour> first(view.pixels());
  std::vector<Colour> second(view.pixels());
  simulation->draw(view, first.data());
  const Agents agents = simulation->agents();
  simulation->setAgents({agents.rbegin(), agents.rend()});
  simulation->draw(view, second.data());
  EXPECT_TRUE(sameBytes(first, second));
}

INSTANTIATE_TEST_SUITE_P(On, Boids, testing::Bool(),
                         [](const auto& each) { return each.param ? "Gpu" : "Cpu"; });

}  // namespace
}  // namespace chaoscrypt::boids
