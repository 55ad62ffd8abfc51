// The interface in a build without nvcc, where requireDevice() always throws.
#include "devices/queue.hpp"

namespace chaoscrypt::stress {

std::unique_ptr<GpuQueue> openGpuQueue(int /*device*/, Sharing /*sharing*/) {
  cuda::requireDevice();
  return nullptr;
}

std::string pciAddress(int /*device*/) {
  cuda::requireDevice();
  return "";
}

}  // namespace chaoscrypt::stress
