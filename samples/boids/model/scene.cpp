#include "model/scene.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <string>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt::boids {
namespace {

constexpr double kAspect = 16.0 / 9;

void requireRange(const std::string& name, double value, double least, double most) {
  if (value >= least && value <= most) return;
  std::ostringstream message;
  message.precision(10);
  message << name << " is out of range. Give a value from " << least << " to " << most << ".";
  throw Error(ErrorCode::BadArgument, message.str());
}

Disc placeDisc(const std::string& name, const Disc& disc, Vector size) {
  requireRange("the x of " + name, disc.centre.x, 0, 1);
  requireRange("the y of " + name, disc.centre.y, 0, 1);
  requireRange("the radius of " + name, disc.radius, 0, 0.5);
  return {{disc.centre.x * size.x, disc.centre.y * size.y}, disc.radius * size.y};
}

Grid makeGrid(Vector size, std::uint32_t agents) {
  // The margin is far above the rounding of a distance, so no neighbour is ever two cells away.
  constexpr double kLeastSide = 1.0001;
  // A sparse world takes larger cells, so that the table of cells never outgrows the agents.
  const double mostCells = std::max(agents, 1024U);
  const double side = std::max(kLeastSide, std::sqrt(double{size.x} * size.y / mostCells));
  const auto count = [&](double length) { return std::max(1U, static_cast<std::uint32_t>(length / side)); };
  return {count(size.x), count(size.y)};
}

}  // namespace

void addCrowdLayout(Scene& scene) {
  for (const float y : {0.17F, 0.5F, 0.83F}) scene.obstacles.push_back({{0.3F, y}, 0.085F});
  for (const float y : {0.32F, 0.68F}) scene.obstacles.push_back({{0.55F, y}, 0.11F});
  if (!scene.goal) scene.goal = Disc{{0.88F, 0.5F}, 0.12F};
}

World makeWorld(const Scene& scene) {
  requireRange("the number of agents", scene.agents, 0, kMaxAgents);
  requireRange("the density", scene.density, kLeastDensity, kMostDensity);
  requireRange("the safety radius", scene.safetyRadius, 0, 1);
  requireRange("the weight of alignment", scene.weights.alignment, 0, kMostWeight);
  requireRange("the weight of cohesion", scene.weights.cohesion, 0, kMostWeight);
  requireRange("the weight of separation", scene.weights.separation, 0, kMostWeight);
  requireRange("the weight of the goal", scene.weights.goal, 0, kMostWeight);
  requireRange("the number of obstacles", static_cast<double>(scene.obstacles.size()), 0, kMaxObstacles);

  World world{};
  world.agents = scene.agents;
  world.seed = scene.seed;
  const double height = std::max(1.0, std::sqrt(scene.agents / scene.density / kAspect));
  world.size = {static_cast<float>(height * kAspect), static_cast<float>(height)};
  world.unit = world.size * 0x1p-32F;
  world.grid = makeGrid(world.size, scene.agents);
  world.weights = scene.weights;
  world.safetyRadius = scene.safetyRadius;
  world.hasGoal = scene.goal.has_value();
  if (scene.goal) world.goal = placeDisc("the goal", *scene.goal, world.size);
  for (const Disc& obstacle : scene.obstacles) {
    const std::uint32_t index = world.obstacleCount++;
    world.obstacles[index] = placeDisc("obstacle " + std::to_string(index + 1), obstacle, world.size);
  }
  return world;
}

}  // namespace chaoscrypt::boids
