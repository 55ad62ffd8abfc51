#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "chaoscrypt/cuda/device.hpp"

namespace chaoscrypt::test {

/// Skips without a GPU, or fails if CHAOSCRYPT_REQUIRE_GPU is set.
class GpuTest : public testing::Test {
 protected:
  void SetUp() override {
    if (cuda::haveGpu()) return;
    if (std::getenv("CHAOSCRYPT_REQUIRE_GPU") != nullptr) FAIL() << "there is no GPU";
    GTEST_SKIP() << "there is no GPU";
  }
};

}  // namespace chaoscrypt::test
