// For tests that watch how much of a GPU's memory is taken.
#pragma once

#include <cuda_runtime_api.h>
#include <gtest/gtest.h>

namespace chaoscrypt::test {

inline std::size_t freeDeviceBytes() {
  std::size_t available = 0;
  std::size_t total = 0;
  EXPECT_EQ(cudaMemGetInfo(&available, &total), cudaSuccess);
  return available;
}

}  // namespace chaoscrypt::test
