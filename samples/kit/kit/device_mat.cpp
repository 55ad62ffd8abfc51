#include "kit/device_mat.hpp"

namespace chaoscrypt::kit {
namespace {

template <class AnyMat>
ImageView bytesOf(const AnyMat& mat) {
  return {{mat.cols * static_cast<int>(mat.elemSize()), mat.rows, {}}, mat.data, mat.step};
}

}  // namespace

DeviceMat::DeviceMat(cv::Size size, int type)
    : memory_(cuda::allocateDevice(std::size_t{1} * size.width * size.height * CV_ELEM_SIZE(type))),
      mat_(size, type, memory_.get()) {}

void upload(const cv::Mat& from, const cv::cuda::GpuMat& to, cuda::Stream stream) {
  CV_Assert(from.size() == to.size() && from.type() == to.type());
  cuda::copyAsync(bytesOf(from), bytesOf(to), stream);
  cuda::synchronize(stream);
}

void download(const cv::cuda::GpuMat& from, cv::Mat& to, cuda::Stream stream) {
  to.create(from.size(), from.type());
  cuda::copyAsync(bytesOf(from), bytesOf(to), stream);
  cuda::synchronize(stream);
}

}  // namespace chaoscrypt::kit
