// What a program loads when it first veils a JPEG on a GPU.
#include "chaoscrypt/cuda/jpeg.hpp"

namespace chaoscrypt::imageio {

void chaoscryptOpenCudaJpeg(std::unique_ptr<DeviceCodec>& codec) {
  codec = cuda::openJpeg();
}

}  // namespace chaoscrypt::imageio
