#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "chaoscrypt/cuda/planner.hpp"
#include "chaoscrypt/image.hpp"

struct CUstream_st;

/// Devices, memory and streams. Calls act on the thread's current device, and throw NoGpu or GpuFailure.
namespace chaoscrypt::cuda {

/// The same type as cudaStream_t. Null is the default stream.
using Stream = CUstream_st*;

/// The cards that the driver shows, suitable or not. 0 without a driver or a CUDA build. It does not throw.
int deviceCount();
/// Throws NoGpu, with the reason, unless this build's kernels run on the current device. It starts CUDA
/// there.
void requireDevice();
/// The message of requireDevice(), or none where calls work.
std::string whyNoGpu();
inline bool haveGpu() {
  return whyNoGpu().empty();
}

struct DeviceFacts {
  std::string name;
  int major;  ///< Of its compute capability.
  int minor;
  bool memoryPools;
};
/// Throws NoGpu for a card that no build can use.
void requireSuitable(const DeviceFacts& device);

int currentDevice();
std::string deviceName(int device);
DeviceLimits deviceLimits(int device);

/// Memory that frees itself.
using Memory = std::unique_ptr<std::uint8_t, void (*)(std::uint8_t*)>;
Memory allocateDevice(std::size_t bytes);
/// Page-locked host memory, which kernels can reach.
Memory allocatePinned(std::size_t bytes);
/// Whether kernels can reach this host memory, at the same address.
bool isPinned(ConstImageView image);

using OwnedStream = std::unique_ptr<CUstream_st, void (*)(Stream)>;
/// One that does not wait for the default stream.
OwnedStream createStream();
void synchronize(Stream stream);

/// Between any two kinds of memory. The views have the same size in bytes.
void copyAsync(ConstImageView from, ImageView to, Stream stream);
inline void copyAndWait(ConstImageView from, ImageView to, Stream stream = nullptr) {
  copyAsync(from, to, stream);
  synchronize(stream);
}
void swapRedAndBlueAsync(ImageView image, Stream stream);

}  // namespace chaoscrypt::cuda
