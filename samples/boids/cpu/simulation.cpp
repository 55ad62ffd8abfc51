#include "cpu/simulation.hpp"

#include <omp.h>

#include "cpu/neighbour_pass.hpp"
#include "cpu/radix_sort.hpp"
#include "model/cells.hpp"

namespace chaoscrypt::boids {
namespace {

/// For light work: waking the threads costs more than a short loop does.
template <class Body>
void forEachIndex(std::uint32_t count, const Body& body) {
#pragma omp parallel for if (count > 4096)
  for (std::uint32_t i = 0; i < count; ++i) body(i);
}

void raiseTo(std::uint32_t* target, std::uint32_t value) {
  std::uint32_t seen = __atomic_load_n(target, __ATOMIC_RELAXED);
  while (seen < value &&
         !__atomic_compare_exchange_n(target, &seen, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
  }
}

class CpuSimulation final : public Simulation {
 public:
  CpuSimulation(const World& world, Method method)
      : world_(world),
        method_(method),
        agents_(world.agents),
        before_(world.agents),
        sightings_(world.agents) {
    if (method == Method::Grid) {
      order_.resize(world.agents);
      spare_.resize(world.agents);
      cellStarts_.resize(world.grid.cells() + 1);
    }
    forEachIndex(world_.agents, [&](std::uint32_t i) { agents_[i] = spawn(world_, i); });
  }

  void step() override {
    if (method_ == Method::Grid) {
      sortByCell();
      advanceOnGrid(world_, before_.data(), cellStarts_.data(), {agents_.data(), sightings_.data()});
    } else {
      agents_.swap(before_);
      advanceAllPairs(world_, before_.data(), {agents_.data(), sightings_.data()});
    }
  }

  Census census() override {
    Census total;
#pragma omp parallel if (world_.agents > 4096)
    {
      Census part;
#pragma omp for nowait
      for (std::uint32_t i = 0; i < world_.agents; ++i) part.add(agents_[i], sightings_[i]);
#pragma omp critical
      total += part;
    }
    return total;
  }

  void draw(const View& view, Colour* frame) override {
    marks_.assign(view.pixels(), 0);
    const auto mark = [&](int pixel, std::uint32_t value) { raiseTo(&marks_[pixel], value); };
    forEachIndex(world_.agents, [&](std::uint32_t i) { stamp(world_, view, agents_[i], mark); });
#pragma omp parallel for
    for (int y = 0; y < view.height; ++y) {
      for (int x = 0; x < view.width; ++x) {
        const int pixel = y * view.width + x;
        frame[pixel] = shade(world_, view, x, y, marks_[pixel]);
      }
    }
  }

  void setAgents(const std::vector<Agent>& agents) override {
    requireWholeCrowd(world_, agents);
    agents_ = agents;
  }
  std::vector<Agent> agents() override {
    return agents_;
  }
  std::vector<Sightings> sightings() override {
    return sightings_;
  }

 private:
  void sortByCell() {
    forEachIndex(world_.agents, [&](std::uint32_t i) {
      order_.keys[i] = world_.grid.cellOf(agents_[i]);
      order_.indices[i] = i;
    });
    radixSort(order_, spare_, world_.grid.cellBits());
    forEachIndex(world_.agents, [&](std::uint32_t i) { before_[i] = agents_[order_.indices[i]]; });
    forEachIndex(world_.grid.cells() + 1, [&](std::uint32_t cell) {
      cellStarts_[cell] = findCellStart(order_.keys.data(), world_.agents, cell);
    });
  }

  World world_;
  Method method_;
  std::vector<Agent> agents_;
  std::vector<Agent> before_;  ///< What the neighbour pass reads.
  std::vector<Sightings> sightings_;
  KeyedIndices order_;
  KeyedIndices spare_;
  std::vector<std::uint32_t> cellStarts_;
  std::vector<std::uint32_t> marks_;
};

}  // namespace

std::unique_ptr<Simulation> simulateOnCpu(const World& world, Method method) {
  return std::make_unique<CpuSimulation>(world, method);
}

int cpuThreads() {
  return omp_get_max_threads();
}

}  // namespace chaoscrypt::boids
