#pragma once

#include <memory>

#include "model/simulation.hpp"

namespace chaoscrypt::boids {

/// Runs on OpenMP. The result does not depend on the number of threads.
std::unique_ptr<Simulation> simulateOnCpu(const World& world, Method method);

int cpuThreads();

}  // namespace chaoscrypt::boids
