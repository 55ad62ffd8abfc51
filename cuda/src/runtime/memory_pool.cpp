#include "runtime/memory_pool.hpp"

namespace chaoscrypt::cuda {

MemoryPool::MemoryPool(int device) {
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  properties.location.id = device;
  check(cudaMemPoolCreate(&pool_, &properties), "creating a memory pool");
  // By default a pool gives everything back at each wait, and the next frame would allocate again.
  std::uint64_t kept = UINT64_MAX;
  const cudaError_t status = cudaMemPoolSetAttribute(pool_, cudaMemPoolAttrReleaseThreshold, &kept);
  if (status != cudaSuccess) ignore(cudaMemPoolDestroy(pool_));
  check(status, "creating a memory pool");
}

MemoryPool::~MemoryPool() {
  ignore(cudaMemPoolDestroy(pool_));
}

MemoryPool::Loan MemoryPool::borrow(std::size_t bytes, Stream stream) const {
  void* memory = nullptr;
  check(cudaMallocFromPoolAsync(&memory, bytes, pool_, stream), "allocating device memory");
  return {static_cast<std::uint8_t*>(memory), Return{stream}};
}

}  // namespace chaoscrypt::cuda
