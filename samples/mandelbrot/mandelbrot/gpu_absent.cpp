// The interface in a build without nvcc, where requireDevice() always throws.
#include "mandelbrot/gpu_escape.hpp"

namespace chaoscrypt::mandelbrot {

void escapeOnGpu(const Frame& /*frame*/, const Strip& /*strip*/, int /*copies*/, cuda::Stream /*stream*/) {
  cuda::requireDevice();
}

void paintOnGpu(const Escape* /*samples*/, int /*side*/, Escape /*base*/, ImageView /*picture*/,
                cuda::Stream /*stream*/) {
  cuda::requireDevice();
}

double peakOperations(Precision /*precision*/) {
  cuda::requireDevice();
  return 0;
}

}  // namespace chaoscrypt::mandelbrot
