#pragma once

#include "program/request.hpp"

namespace chaoscrypt::boids {

/// Simulates, shows or saves the frames, and prints what it measured.
void runSimulation(const Request& request);

}  // namespace chaoscrypt::boids
