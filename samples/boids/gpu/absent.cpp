// The interface in a build without nvcc.
#include "gpu/simulation.hpp"

#include "chaoscrypt/cuda/device.hpp"

namespace chaoscrypt::boids {

std::unique_ptr<Simulation> simulateOnGpu(const World& /*world*/, Method /*method*/) {
  cuda::requireDevice();  // It always throws in such a build.
  return nullptr;
}

}  // namespace chaoscrypt::boids
