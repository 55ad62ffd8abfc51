#include "chaoscrypt/cuda/check.hpp"

#include <string>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt::cuda {

void ignore(cudaError_t status) noexcept {
  if (status != cudaSuccess) cudaGetLastError();
}

void check(cudaError_t status, const char* operation) {
  if (status == cudaSuccess) return;
  ignore(status);
  const std::string reason = cudaGetErrorString(status);
  if (status == cudaErrorNoDevice || status == cudaErrorInsufficientDriver ||
      status == cudaErrorStubLibrary || status == cudaErrorNoKernelImageForDevice) {
    throw Error(
        ErrorCode::NoGpu,
        "no GPU: " + reason + ". Install NVIDIA's driver for a Turing or later card, or use the CPU.");
  }
  throw Error(ErrorCode::GpuFailure, std::string("CUDA failed at ") + operation + ": " + reason + ".");
}

}  // namespace chaoscrypt::cuda
