#pragma once

#include <cstdint>

namespace chaoscrypt::cuda {

/// The Block of the kernel bodies, on the GPU.
struct DeviceBlock {
  std::uint32_t thread;

  template <class Value>
  struct Registers {
    Value own;  // Left unset, so that it takes no register before its first use.
    __host__ __device__ __forceinline__ explicit Registers(const DeviceBlock& /*block*/) {}
    __host__ __device__ __forceinline__ Value& operator[](std::uint32_t /*which*/) { return own; }
  };

  template <class Step>
  __host__ __device__ __forceinline__ void eachAlone([[maybe_unused]] Step step) const {
#ifdef __CUDA_ARCH__
    step(thread);
#endif
  }

  template <class Step>
  __host__ __device__ __forceinline__ void eachInWarps([[maybe_unused]] Step step) const {
#ifdef __CUDA_ARCH__
    step(thread);
    __syncwarp();
#endif
  }

  template <class Step>
  __host__ __device__ __forceinline__ void each([[maybe_unused]] Step step) const {
#ifdef __CUDA_ARCH__
    step(thread);
    __syncthreads();
#endif
  }
};

}  // namespace chaoscrypt::cuda
