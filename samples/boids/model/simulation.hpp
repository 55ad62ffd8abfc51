#pragma once

#include <vector>

#include "chaoscrypt/error.hpp"
#include "model/census.hpp"
#include "model/painting.hpp"
#include "model/world.hpp"

namespace chaoscrypt::boids {

enum class Method {
  Grid,      ///< Each step also reorders the agents, by a stable sort on the cell where they stood before it.
  AllPairs,  ///< Keeps the order of the agents.
};

/// A crowd on one device, which starts as spawn() gives it. Every call waits for its work to finish.
class Simulation {
 public:
  virtual ~Simulation() = default;

  virtual void step() = 0;
  /// Of the present headings, and the sightings of the last step.
  virtual Census census() = 0;
  /// Writes view.pixels() colours, row by row, to host memory.
  virtual void draw(const View& view, Colour* frame) = 0;

  /// There must be as many as the world has.
  virtual void setAgents(const std::vector<Agent>& agents) = 0;
  virtual std::vector<Agent> agents() = 0;
  /// In the order of agents().
  virtual std::vector<Sightings> sightings() = 0;

 protected:
  static void requireWholeCrowd(const World& world, const std::vector<Agent>& agents) {
    if (agents.size() == world.agents) return;
    throw Error(ErrorCode::BadArgument, "the world was made for another number of agents.");
  }
};

}  // namespace chaoscrypt::boids
