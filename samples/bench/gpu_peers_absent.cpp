// In a build without nvcc, requireDevice() always throws.
#include "chaoscrypt/cuda/device.hpp"
#include "gpu_peers.hpp"

namespace chaoscrypt::bench {

void encryptTextbookOnGpu(const TextbookOrbits& /*orbits*/, std::uint8_t* /*pixels*/) {
  cuda::requireDevice();
}

void radixSort(void* /*scratch*/, std::size_t& /*scratchBytes*/, const std::uint32_t* /*keys*/,
               std::uint32_t* /*sorted*/, int /*count*/) {
  cuda::requireDevice();
}

void radixSort(void* /*scratch*/, std::size_t& /*scratchBytes*/, const std::uint64_t* /*keys*/,
               std::uint64_t* /*sorted*/, int /*count*/) {
  cuda::requireDevice();
}

std::size_t freeDeviceMemory() {
  cuda::requireDevice();
  return 0;
}

}  // namespace chaoscrypt::bench
