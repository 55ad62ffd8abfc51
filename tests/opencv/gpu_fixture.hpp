#pragma once

#include <cuda_runtime_api.h>

#include "support/gpu.hpp"
#include "support/mats.hpp"

namespace chaoscrypt::test {

using cv::cuda::GpuMat;

inline cv::Mat onHost(const GpuMat& image) {
  cv::Mat result(image.size(), image.type());
  EXPECT_EQ(cudaMemcpy2D(result.data, result.step, image.data, image.step, image.cols * image.elemSize(),
                         image.rows, cudaMemcpyDefault),
            cudaSuccess);
  return result;
}

class KeyedGpuTest : public GpuTest {
 protected:
  const cc::Key key = cc::Key::generate();
  const cv::Ptr<cc::Encryptor> encryptor = cc::Encryptor::create(key);
  const cv::Ptr<cc::Decryptor> decryptor = cc::Decryptor::create(key);
};

}  // namespace chaoscrypt::test
