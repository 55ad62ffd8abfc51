#include "program/back_end.hpp"

#include <unistd.h>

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

std::string describeNeed(const World& world, Method method) {
  return std::to_string(world.agents) + " agents need " +
         std::to_string(bytesFor(world, method) / 1'000'000) + " MB";
}

}  // namespace

std::unique_ptr<Simulation> BackEnd::simulate(const World& world) const {
  if (device == Device::Cpu) {
    // Linux grants more than it has, and kills the program once that is used.
    const auto installed = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    if (bytesFor(world, method) <= installed) return simulateOnCpu(world, method);
    throw Error(ErrorCode::LimitExceeded,
                describeNeed(world, method) + ", more memory than this machine has. Give fewer --agents.");
  }
  try {
    return simulateOnGpu(world, method);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::GpuFailure) throw;
    throw Error(error.code(), error.what() + (" " + describeNeed(world, method)) + " of free GPU memory.");
  }
}

std::string BackEnd::hardware() const {
  if (device == Device::Cuda) return cuda::deviceName(cuda::currentDevice());
  return std::to_string(cpuThreads()) + (cpuThreads() == 1 ? " thread" : " threads");
}

}  // namespace chaoscrypt::boids
