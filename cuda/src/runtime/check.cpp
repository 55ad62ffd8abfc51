#include "chaoscrypt/cuda/check.hpp"

#include <string>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt::cuda {
namespace {

/// Null unless the status means that no call can work on this machine.
const char* wayOutOf(cudaError_t status) {
  switch (status) {
    case cudaErrorNoDevice:
    case cudaErrorInsufficientDriver:
    case cudaErrorStubLibrary:
      return "Install NVIDIA's driver for a Turing or later card";
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorInvalidDeviceFunction:
    case cudaErrorUnsupportedPtxVersion:
    case cudaErrorJitCompilerNotFound:
    case cudaErrorJitCompilationDisabled:
      return "This build has no machine code for the card, and the driver cannot make it. Update the driver, "
             "or "
             "add the card to CMAKE_CUDA_ARCHITECTURES";
    default:
      return nullptr;
  }
}

}  // namespace

void ignore(cudaError_t status) noexcept {
  if (status != cudaSuccess) cudaGetLastError();
}

void check(cudaError_t status, const char* operation) {
  if (status == cudaSuccess) return;
  ignore(status);
  const std::string reason = cudaGetErrorString(status);
  if (const char* const wayOut = wayOutOf(status))
    throw Error(ErrorCode::NoGpu, "no GPU: " + reason + ". " + wayOut + ", or use the CPU.");
  throw Error(ErrorCode::GpuFailure, std::string("CUDA failed at ") + operation + ": " + reason + ".");
}

}  // namespace chaoscrypt::cuda
