// Whether calls can work on the current device.
#include <atomic>

#include "chaoscrypt/cuda/check.hpp"
#include "chaoscrypt/error.hpp"
#include "cipher/launches.hpp"

namespace chaoscrypt::cuda {

void requireDevice() {
  static std::atomic<std::uint64_t> proven{0};  // A bit for each device. Further ones are checked every time.
  if (proven == 0) {
    int count = 0;
    check(cudaGetDeviceCount(&count), "counting devices");
    if (count == 0) check(cudaErrorNoDevice, "counting devices");
  }
  const int device = currentDevice();
  const std::uint64_t bit = device < 64 ? std::uint64_t{1} << device : 0;
  if ((proven & bit) != 0) return;

  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, device), "reading the device's properties");
  int memoryPools = 0;
  check(cudaDeviceGetAttribute(&memoryPools, cudaDevAttrMemoryPoolsSupported, device),
        "reading the device's limits");
  requireSuitable({properties.name, properties.major, properties.minor, memoryPools != 0});
  check(loadKernels(deviceLimits(device)), "loading the kernels");
  proven |= bit;
}

}  // namespace chaoscrypt::cuda
