#include "program/back_end.hpp"

#include <unistd.h>

#include <new>
#include <string_view>

#include "chaoscrypt/cuda/device.hpp"
#include "cpu/simulation.hpp"
#include "gpu/simulation.hpp"

namespace chaoscrypt::boids {
namespace {

/// Two copies of the agents and their sightings; for the grid also two of keys and indices, and the cells.
std::uint64_t bytesFor(const World& world, Method method) {
  const std::uint64_t agents = world.agents;
  const std::uint64_t gridWords = method == Method::Grid ? 4 * agents + world.grid.cells() : 0;
  return agents * (2 * sizeof(Agent) + sizeof(Sightings)) + gridWords * sizeof(std::uint32_t);
}

Error tooLarge(const World& world, Method method, const std::string& cause) {
  return {ErrorCode::LimitExceeded, cause + " " + std::to_string(world.agents) + " agents need " +
                                        std::to_string(bytesFor(world, method) / 1'000'000) +
                                        " MB. Give fewer --agents."};
}

}  // namespace

std::unique_ptr<Simulation> BackEnd::simulate(const World& world) const try {
  if (device == Device::Cuda) return simulateOnGpu(world, method);
  // Linux grants more than it has, and kills the program once that is used.
  const auto installed = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  if (bytesFor(world, method) > installed) throw std::bad_alloc();
  return simulateOnCpu(world, method);
} catch (const std::bad_alloc&) {
  throw tooLarge(world, method, "out of memory.");
} catch (const Error& error) {
  const bool outOfMemory = std::string_view(error.what()).find("out of memory") != std::string_view::npos;
  if (outOfMemory) throw tooLarge(world, method, "out of GPU memory.");
  throw;
}

std::string BackEnd::hardware() const {
  if (device == Device::Cuda) return cuda::deviceName(cuda::currentDevice());
  return std::to_string(cpuThreads()) + (cpuThreads() == 1 ? " thread" : " threads");
}

}  // namespace chaoscrypt::boids
