#include "program/search.hpp"

#include <algorithm>

#include "model/scene.hpp"

namespace chaoscrypt::boids {

Search findLargestCrowd(const std::function<double(std::uint32_t agents)>& msPerStep, double budgetMs) {
  Search search;
  const auto holds = [&](std::uint32_t agents) {
    const double milliseconds = search.trials[agents] = msPerStep(agents);
    if (milliseconds <= budgetMs) search.largest = agents;
    return milliseconds <= budgetMs;
  };

  std::uint32_t tooMany = 1000;
  while (holds(tooMany)) {
    if (tooMany == kMaxAgents) return search;
    tooMany = std::min(2 * tooMany, kMaxAgents);
  }
  while (tooMany - search.largest > std::max(1U, search.largest / 50)) {
    const std::uint32_t middle = (search.largest + tooMany) / 2;
    if (!holds(middle)) tooMany = middle;
  }
  return search;
}

}  // namespace chaoscrypt::boids
