#pragma once

#include <opencv2/core.hpp>
#include <opencv2/core/cuda.hpp>

#include "chaoscrypt/cuda/device.hpp"

namespace chaoscrypt::kit {

/// A continuous GpuMat and its memory. It works with an OpenCV without CUDA too, whose GpuMat cannot
/// allocate.
class DeviceMat {
 public:
  DeviceMat(cv::Size size, int type);

  /// Valid while this is.
  cv::cuda::GpuMat& mat() { return mat_; }
  const cv::cuda::GpuMat& mat() const { return mat_; }

 private:
  cuda::Memory memory_;
  cv::cuda::GpuMat mat_;
};

/// A Mat or GpuMat as rows of plain bytes.
template <class AnyMat>
ImageView bytesOf(const AnyMat& mat) {
  return {{mat.cols * static_cast<int>(mat.elemSize()), mat.rows, {}}, mat.data, mat.step};
}

/// Both wait for `stream`, and work with any OpenCV. `to` of an upload has the size and type of `from`.
void upload(const cv::Mat& from, const cv::cuda::GpuMat& to, cuda::Stream stream = nullptr);
void download(const cv::cuda::GpuMat& from, cv::Mat& to, cuda::Stream stream = nullptr);

}  // namespace chaoscrypt::kit
