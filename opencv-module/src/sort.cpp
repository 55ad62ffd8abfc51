#include "opencv2/chaoscrypt/sort.hpp"

#include "chaoscrypt/cuda/sort.hpp"
#include "guard.hpp"

namespace cv::chaoscrypt {
namespace {

/// A GpuMat that wraps a pointer does not always know that it is continuous.
std::size_t elementsOf(const cuda::GpuMat& array) {
  if (array.rows > 1 && array.step != array.cols * array.elemSize()) {
    refuseArgument("an array to sort must be continuous. Make it one row, or use cuda::createContinuous.");
  }
  return std::size_t{1} * array.rows * array.cols;
}

void sortArrays(const cuda::GpuMat& keys, const cuda::GpuMat* values, CUstream_st* stream) {
  engine::cuda::requireDevice();
  const std::size_t count = elementsOf(keys);
  if (values != nullptr && (elementsOf(*values) != count || (count > 0 && values->elemSize() != 4))) {
    refuseArgument("there must be one value of 4 bytes for each key.");
  }
  if (count == 0) return;
  auto* const moved = values != nullptr ? reinterpret_cast<std::uint32_t*>(values->data) : nullptr;
  const auto order = keys.type() == CV_32SC1 ? engine::cuda::KeyOrder::Signed : engine::cuda::KeyOrder::Float;
  if (keys.type() == CV_64FC1)
    return engine::cuda::bitonicSort(reinterpret_cast<std::uint64_t*>(keys.data), moved, count, stream,
                                     order);
  if (keys.type() != CV_32SC1 && keys.type() != CV_32FC1)
    refuseArgument("keys must be CV_32SC1, CV_32FC1 or CV_64FC1.");
  engine::cuda::bitonicSort(reinterpret_cast<std::uint32_t*>(keys.data), moved, count, stream, order);
}

}  // namespace

void bitonicSort(cuda::GpuMat& keys, CUstream_st* stream) {
  guard("bitonicSort", [&] { sortArrays(keys, nullptr, stream); });
}

void bitonicSort(cuda::GpuMat& keys, cuda::Stream& stream) {
  bitonicSort(keys, static_cast<CUstream_st*>(stream.cudaPtr()));
}

void bitonicSortPairs(cuda::GpuMat& keys, cuda::GpuMat& values, CUstream_st* stream) {
  guard("bitonicSortPairs", [&] { sortArrays(keys, &values, stream); });
}

void bitonicSortPairs(cuda::GpuMat& keys, cuda::GpuMat& values, cuda::Stream& stream) {
  bitonicSortPairs(keys, values, static_cast<CUstream_st*>(stream.cudaPtr()));
}

}  // namespace cv::chaoscrypt
