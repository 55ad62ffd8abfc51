#include "chaoscrypt/cuda/launch.cuh"
#include "cuda/primitives.hpp"
#include "kernels/device_block.cuh"

namespace chaoscrypt::test {
namespace {

__global__ void primitivesKernel(PrimitiveJob* job) {
  runPrimitives(cuda::DeviceBlock{threadIdx.x}, *job);
}

}  // namespace

void runPrimitivesOnGpu(PrimitiveJob& job) {
  const cuda::Memory memory = cuda::allocateDevice(sizeof job);
  cuda::check(cudaMemcpy(memory.get(), &job, sizeof job, cudaMemcpyDefault), "uploading");
  cuda::launch(primitivesKernel, {{1, 1}, {32, 1}}, nullptr, reinterpret_cast<PrimitiveJob*>(memory.get()));
  cuda::check(cudaMemcpy(&job, memory.get(), sizeof job, cudaMemcpyDefault), "downloading");
}

}  // namespace chaoscrypt::test
