#include "mandelbrot/gpu_escape.hpp"

#include "chaoscrypt/cuda/launch.cuh"
#include "mandelbrot/colour.hpp"
#include "mandelbrot/escape.hpp"

namespace chaoscrypt::mandelbrot {
namespace {

/// A warp covers 8 x 4 samples, whose orbits are of more equal length than those of 32 in a row.
constexpr cuda::Shape kTile{8, 16};
constexpr int kBatch = 32;

__host__ __device__ std::uint32_t tilesOver(int samples, std::uint32_t side) {
  return (samples + side - 1) / side;
}

template <class Real, bool kPerturbed>
__global__ void escapeKernel(Frame frame, Strip strip) {
  const std::uint32_t across = tilesOver(frame.columns, blockDim.x);
  const int x = blockIdx.x % across * blockDim.x + threadIdx.x;
  const int y = blockIdx.x / across * blockDim.y + threadIdx.y;
  if (x >= frame.columns || y >= strip.rows) return;
  const std::size_t row = std::size_t{blockIdx.y} * strip.rows + y;
  strip.samples[row * frame.columns + x] = escapeOf<Real, kPerturbed, kBatch>(frame, x, strip.firstRow + y);
}

__global__ void paintKernel(const Escape* samples, int side, Escape base, std::uint8_t* pixels,
                            std::size_t stride, std::uint32_t width) {
  const std::size_t x = cuda::threadX();
  const std::size_t y = blockIdx.y;
  if (x >= width) return;
  const std::size_t columns = std::size_t{width} * side;
  paintPixel(samples + (y * columns + x) * side, columns, side, base, pixels + y * stride + 3 * x);
}

int attribute(cudaDeviceAttr which) {
  int value = 0;
  cuda::check(cudaDeviceGetAttribute(&value, which, cuda::currentDevice()), "reading the device's limits");
  return value;
}

}  // namespace

void escapeOnGpu(const Frame& frame, const Strip& strip, int copies, cuda::Stream stream) {
  auto* kernel = escapeKernel<double, true>;
  if (frame.precision == Precision::Float) kernel = escapeKernel<float, false>;
  if (frame.precision == Precision::Double) kernel = escapeKernel<double, false>;
  const std::uint32_t tiles = tilesOver(frame.columns, kTile.x) * tilesOver(strip.rows, kTile.y);
  cuda::launch(kernel, {{tiles, static_cast<std::uint32_t>(copies)}, kTile}, stream, frame, strip);
}

void paintOnGpu(const Escape* samples, int side, Escape base, ImageView picture, cuda::Stream stream) {
  const auto width = static_cast<std::uint32_t>(picture.info.width);
  cuda::Geometry geometry = cuda::linear(width);
  geometry.grid.y = picture.info.height;
  cuda::launch(paintKernel, geometry, stream, samples, side, base, picture.data, picture.stride, width);
}

double peakOperations(Precision precision) {
  // A multiprocessor has 64 float lanes up to compute capability 8.0, and 128 after it.
  const int capability =
      10 * attribute(cudaDevAttrComputeCapabilityMajor) + attribute(cudaDevAttrComputeCapabilityMinor);
  const double lanes = (capability <= 80 ? 64.0 : 128.0) * attribute(cudaDevAttrMultiProcessorCount);
  const double floats = 2 * lanes * 1e3 * attribute(cudaDevAttrClockRate);
  return precision == Precision::Float ? floats
                                       : floats / attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio);
}

}  // namespace chaoscrypt::mandelbrot
