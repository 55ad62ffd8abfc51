#include "kit/device_mat.hpp"

namespace chaoscrypt::kit {

DeviceMat::DeviceMat(cv::Size size, int type)
    : memory_(cuda::allocateDevice(std::size_t{1} * size.width * size.height * CV_ELEM_SIZE(type))),
      mat_(size, type, memory_.get()) {}

void upload(const cv::Mat& from, const cv::cuda::GpuMat& to, cuda::Stream stream) {
  CV_Assert(from.size() == to.size() && from.type() == to.type());
  cuda::copyAndWait(bytesOf(from), bytesOf(to), stream);
}

void download(const cv::cuda::GpuMat& from, cv::Mat& to, cuda::Stream stream) {
  to.create(from.size(), from.type());
  cuda::copyAndWait(bytesOf(from), bytesOf(to), stream);
}

}  // namespace chaoscrypt::kit
