#pragma once

#include <memory>

#include "model/simulation.hpp"

namespace chaoscrypt::boids {

/// Runs on the current CUDA device. Throws NoGpu without one, or in a build without nvcc.
std::unique_ptr<Simulation> simulateOnGpu(const World& world, Method method);

}  // namespace chaoscrypt::boids
