// Runs the search's views on the processor.
#pragma once

#include "chaoscrypt/cpu.hpp"
#include "detect/faces/backend.hpp"

namespace chaoscrypt::detect {

/// The number of threads changes no result. Vector units differ in their last digits.
std::unique_ptr<FaceBackend> openCpuFaces(const Weights& weights, const CpuOptions& options = {});

}  // namespace chaoscrypt::detect
