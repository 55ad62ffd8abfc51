// How much of a GPU's memory is not taken.
#pragma once

#include <cstddef>

#include "chaoscrypt/cuda/check.hpp"

namespace chaoscrypt::cuda {

/// Of the thread's current device.
inline std::size_t freeDeviceBytes() {
  std::size_t available = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&available, &total), "asking for free memory");
  return available;
}

}  // namespace chaoscrypt::cuda
