// The GPU's side of reading and showing JPEG files.
#pragma once

#include "imageio/jpeg/device_codec.hpp"

namespace chaoscrypt::cuda {

/// On the thread's current device; a thread that has another gets no pictures. `memoryBytes` is for all
/// pictures at a time, and is cut to a third of what is free. Colour tables take up to 192 MiB more. Its
/// pictures can be encoded only where nvJPEG is installed, and was when this was built. Throws NoGpu or
/// GpuFailure.
std::unique_ptr<imageio::DeviceCodec> openJpeg(std::size_t memoryBytes = std::size_t{2} << 30);

}  // namespace chaoscrypt::cuda
