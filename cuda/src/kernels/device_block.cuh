#pragma once

#include <cstdint>

namespace chaoscrypt::cuda {

/// The Block of the kernel bodies, on the GPU.
struct DeviceBlock {
  template <class Step>
  __host__ __device__ __forceinline__ void each([[maybe_unused]] Step step) const {
#ifdef __CUDA_ARCH__
    step(threadIdx.x);
    __syncthreads();
#endif
  }
};

}  // namespace chaoscrypt::cuda
