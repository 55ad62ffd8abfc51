#include "gpu/simulation.hpp"

#include <optional>
#include <utility>

#include "gpu/device_array.hpp"
#include "gpu/kernels.hpp"
#include "gpu/radix_sort.hpp"
#include "kit/device_mat.hpp"

namespace chaoscrypt::boids {
namespace {

struct GridMemory {
  explicit GridMemory(const World& world)
      : order(world.agents, world.grid.cellBits()), cellStarts(world.grid.cells() + 1) {}

  DeviceRadixSort order;
  DeviceArray<std::uint32_t> cellStarts;
};

struct Canvas {
  explicit Canvas(const View& view) : marks(view.pixels()), frame({view.width, view.height}, CV_8UC3) {}

  DeviceArray<std::uint32_t> marks;
  kit::DeviceMat frame;
};

class GpuSimulation final : public Simulation {
 public:
  GpuSimulation(const World& world, Method method)
      : world_(world), agents_(world.agents), before_(world.agents), sightings_(world.agents), census_(1) {
    if (method == Method::Grid) grid_.emplace(world);
    sightings_.zero();
    kernels::spawnAll(world_, agents_.data());
    cuda::synchronize(nullptr);
  }

  void step() override {
    if (grid_) {
      sortByCell(*grid_);
      kernels::advanceOnGrid(world_, before_.data(), grid_->cellStarts.data(), outcome());
    } else {
      std::swap(agents_, before_);
      kernels::advanceAllPairs(world_, before_.data(), outcome());
    }
    cuda::synchronize(nullptr);
  }

  Census census() override {
    census_.zero();
    kernels::addToCensus(world_, agents_.data(), sightings_.data(), census_.data());
    return census_.download()[0];
  }

  void draw(const View& view, Colour* frame) override {
    const cv::Size size(view.width, view.height);
    if (!canvas_ || canvas_->frame.mat().size() != size) canvas_.emplace(view);
    cv::cuda::GpuMat& drawn = canvas_->frame.mat();
    canvas_->marks.zero();
    kernels::stampAll(world_, view, agents_.data(), canvas_->marks.data());
    kernels::shadeAll(world_, view, canvas_->marks.data(), drawn.ptr<Colour>());
    cv::Mat onHost(size, CV_8UC3, frame);
    kit::download(drawn, onHost);
  }

  void setAgents(const std::vector<Agent>& agents) override {
    requireWholeCrowd(world_, agents);
    agents_.upload(agents);
  }
  std::vector<Agent> agents() override { return agents_.download(); }
  std::vector<Sightings> sightings() override { return sightings_.download(); }

 private:
  Outcome outcome() const { return {agents_.data(), sightings_.data()}; }

  void sortByCell(GridMemory& grid) {
    kernels::listCells(world_, agents_.data(), grid.order.keys(), grid.order.indices());
    grid.order.sort();
    kernels::reorder(world_, agents_.data(), grid.order.indices(), before_.data());
    kernels::findCellStarts(world_, grid.order.keys(), grid.cellStarts.data());
  }

  World world_;
  DeviceArray<Agent> agents_;
  DeviceArray<Agent> before_;  ///< What the neighbour pass reads.
  DeviceArray<Sightings> sightings_;
  DeviceArray<Census> census_;
  std::optional<GridMemory> grid_;
  std::optional<Canvas> canvas_;
};

}  // namespace

std::unique_ptr<Simulation> simulateOnGpu(const World& world, Method method) {
  cuda::requireDevice();
  return std::make_unique<GpuSimulation>(world, method);
}

}  // namespace chaoscrypt::boids
