#ifndef OPENCV_CHAOSCRYPT_SORT_HPP
#define OPENCV_CHAOSCRYPT_SORT_HPP

#include "opencv2/core.hpp"
#include "opencv2/core/cuda.hpp"

struct CUstream_st;

namespace cv {
namespace chaoscrypt {

//! @addtogroup chaoscrypt
//! @{

/** Queues a bitonic sort into rising order: in place, of any length, with no scratch memory and no wait.

`keys` is continuous, with one channel of CV_32S, CV_32F or CV_64F, and all its elements are sorted as one
row. Floats follow IEEE 754's total order, so -0 comes before +0 and NaNs go to the ends.
*/
CV_EXPORTS void bitonicSort(cuda::GpuMat& keys, cuda::Stream& stream);
/// On a cudaStream_t.
CV_EXPORTS void bitonicSort(cuda::GpuMat& keys, CUstream_st* stream);

/// As bitonicSort(), and each 4-byte element of the continuous `values` moves with its key. It is not stable.
CV_EXPORTS void bitonicSortPairs(cuda::GpuMat& keys, cuda::GpuMat& values, cuda::Stream& stream);
/// On a cudaStream_t.
CV_EXPORTS void bitonicSortPairs(cuda::GpuMat& keys, cuda::GpuMat& values, CUstream_st* stream);

//! @}

}  // namespace chaoscrypt
}  // namespace cv

#endif
