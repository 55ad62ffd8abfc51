#pragma once

#include <cstdint>
#include <functional>
#include <map>

namespace chaoscrypt::boids {

struct Search {
  /// The most agents that were seen to keep to the budget; at most 2% more were seen not to.
  std::uint32_t largest = 0;
  /// Milliseconds a step, by number of agents.
  std::map<std::uint32_t, double> trials;
};

/// Doubles the crowd until a step takes over `budgetMs`, then halves the gap.
Search findLargestCrowd(const std::function<double(std::uint32_t agents)>& msPerStep, double budgetMs);

}  // namespace chaoscrypt::boids
