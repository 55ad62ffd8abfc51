#pragma once

#include <cstdint>

namespace chaoscrypt::cuda {

/// The Block of the kernel bodies, on the GPU.
struct DeviceBlock {
  std::uint32_t thread;

  template <class Value>
  struct Registers {
    Value own;
    __host__ __device__ __forceinline__ Value& operator[](std::uint32_t /*which*/) { return own; }
  };
  template <class Value>
  __host__ __device__ __forceinline__ Registers<Value> registers() const {
    return {};
  }

  template <class Step>
  __host__ __device__ __forceinline__ void eachAlone([[maybe_unused]] Step step) const {
#ifdef __CUDA_ARCH__
    step(thread);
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
