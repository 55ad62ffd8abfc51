#pragma once

#include <cuda_runtime.h>

#include "chaoscrypt/cuda/check.hpp"
#include "chaoscrypt/cuda/device.hpp"

namespace chaoscrypt::cuda {

struct Geometry {
  Shape grid;
  Shape block;
  std::size_t sharedBytes = 0;
  bool early = false;  ///< The kernel may start before the one ahead of it has ended, and waits by itself.
};

/// Unlike the <<< >>> form, this reports the launch's own result and no earlier error of the caller's.
template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), const Geometry& geometry, Stream stream,
            const Arguments&... arguments) {
  cudaLaunchConfig_t config{};
  config.gridDim = dim3(geometry.grid.x, geometry.grid.y);
  config.blockDim = dim3(geometry.block.x, geometry.block.y);
  config.dynamicSmemBytes = geometry.sharedBytes;
  config.stream = stream;
  cudaLaunchAttribute early{};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;
  config.attrs = &early;
  config.numAttrs = geometry.early ? 1 : 0;
  check(cudaLaunchKernelEx(&config, kernel, arguments...), "launching a kernel");
}

/// One thread for each of `count` numbers.
inline Geometry linear(std::uint32_t count) {
  constexpr std::uint32_t kThreads = 256;
  return {{(count - 1) / kThreads + 1, 1}, {kThreads, 1}};
}

__device__ inline std::uint32_t threadX() {
  return blockIdx.x * blockDim.x + threadIdx.x;
}

__device__ inline std::uint32_t threadY() {
  return blockIdx.y * blockDim.y + threadIdx.y;
}

}  // namespace chaoscrypt::cuda
