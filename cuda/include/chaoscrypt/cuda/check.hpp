#pragma once

#include <cuda_runtime_api.h>

namespace chaoscrypt::cuda {

/// Throws NoGpu or GpuFailure, and clears the runtime's last error so that the next call can work.
void check(cudaError_t status, const char* operation);

/// For destructors, which have no one to tell.
void ignore(cudaError_t status) noexcept;

}  // namespace chaoscrypt::cuda
