// What the back end asks of a card.
#include "chaoscrypt/cuda/device.hpp"
#include "chaoscrypt/error.hpp"

namespace chaoscrypt::cuda {

void requireSuitable(const DeviceFacts& device) {
  if (device.major < 7) {
    throw Error(ErrorCode::NoGpu, "no GPU: the " + device.name + " has compute capability " +
                                      std::to_string(device.major) + "." + std::to_string(device.minor) +
                                      ", and chaoscrypt needs 7.0. Use a later card, or the CPU.");
  }
  if (!device.memoryPools) {
    throw Error(ErrorCode::NoGpu,
                "no GPU: the " + device.name +
                    " has no CUDA memory pools. On a virtual GPU, turn on unified memory; or "
                    "use the CPU.");
  }
}

std::string whyNoGpu() {
  try {
    requireDevice();
    return {};
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace chaoscrypt::cuda
