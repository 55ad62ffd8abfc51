// For the tests that allocate GpuMats.
#pragma once

#include <opencv2/imgcodecs.hpp>

#include "opencv/gpu_fixture.hpp"

namespace chaoscrypt::test {

/// Needs an OpenCV with CUDA.
class GpuMats : public KeyedGpuTest {
 protected:
  void SetUp() override {
    KeyedGpuTest::SetUp();
    if (!IsSkipped() && cv::cuda::getCudaEnabledDeviceCount() <= 0) GTEST_SKIP() << "this OpenCV has no CUDA";
  }

  const cv::Mat photo = cv::imread("test_data/astronaut.png");
};

}  // namespace chaoscrypt::test
