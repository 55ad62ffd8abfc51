#include "mandelbrot/renderer.hpp"

#include <omp.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "mandelbrot/colour.hpp"
#include "mandelbrot/cpu_escape.hpp"
#include "mandelbrot/gpu_escape.hpp"

namespace chaoscrypt::mandelbrot {
namespace {

/// 128 MiB of samples: a picture of any size needs no more on the GPU.
constexpr int kStripSamples = 1 << 24;

/// Where the hues start: the first escape among eight points of the border. The least count of a region
/// lies on its border, and moves smoothly with the view, so the colours of a zoom do not flicker.
Escape firstEscape(Frame frame) {
  std::optional<Escape> first;
  for (int probe = 0; probe < 9; ++probe) {
    if (probe == 4) continue;
    const Escape escape = cpuKernels().front().sample(frame, (frame.columns - 1) * (probe % 3) / 2,
                                                      (frame.rows - 1) * (probe / 3) / 2);
    if (!escape.escaped() || (first && iterationsAfter(escape, *first) >= 0)) continue;
    first = escape;
    frame.limit = escape.count;
  }
  return first.value_or(Escape{0, kBailout});
}

}  // namespace

void Renderer::render(const View& view, cv::Mat& picture) {
  const Frame frame = framer_.frameOf(view);
  const Escape base = firstEscape(frame);
  const CpuKernel& kernel = cpuKernels().front();
  const int side = view.supersampling;
  const std::size_t columns = frame.columns;
  picture.create(view.height, view.width, CV_8UC3);
  std::vector<std::vector<Escape>> buffers(availableThreads(), std::vector<Escape>(columns * side));
#pragma omp parallel for schedule(dynamic)
  for (int y = 0; y < view.height; ++y) {
    Escape* const samples = buffers[omp_get_thread_num()].data();
    for (int i = 0; i < side; ++i) kernel.row(frame, y * side + i, samples + i * columns);
    for (int x = 0; x < view.width; ++x)
      paintPixel(samples + x * side, columns, side, base, picture.ptr(y, x));
  }
}

void Renderer::render(const View& view, cv::cuda::GpuMat& picture, cuda::Stream stream) {
  cuda::requireDevice();
  Frame frame = framer_.frameOf(view);
  const Escape base = firstEscape(frame);
  if (picture.size() != cv::Size(view.width, view.height) || picture.type() != CV_8UC3) {
    picture.create(view.height, view.width, CV_8UC3);
  }
  if (frame.orbit != nullptr) {
    const ImageInfo points{static_cast<int>(2 * (frame.orbitEnd + 1)), 1, {Sample::F64, Layout::Gray}};
    std::uint8_t* const copy = orbit_.atLeast(points.rowBytes());
    cuda::copyAsync({points, reinterpret_cast<const std::uint8_t*>(frame.orbit), points.rowBytes()},
                    {points, copy, points.rowBytes()}, stream);
    frame.orbit = reinterpret_cast<const Complex<double>*>(copy);
  }

  const int side = view.supersampling;
  const int stripHeight = std::min(kStripSamples / (frame.columns * side), view.height);
  auto* const samples =
      reinterpret_cast<Escape*>(samples_.atLeast(sizeof(Escape) * frame.columns * side * stripHeight));
  const ImageView pixels{{view.width, view.height, {Sample::U8, Layout::Bgr}}, picture.data, picture.step};
  for (int y = 0; y < view.height; y += stripHeight) {
    const int height = std::min(stripHeight, view.height - y);
    escapeOnGpu(frame, {samples, y * side, height * side}, 1, stream);
    paintOnGpu(samples, side, base, pixels.rows(y, height), stream);
  }
  cuda::synchronize(stream);
}

std::uint8_t* Renderer::Scratch::atLeast(std::size_t bytes) {
  if (bytes > size) {
    // A tour's orbit is a little longer in every frame.
    const std::size_t grown = std::max(bytes, 2 * size);
    memory = cuda::allocateDevice(grown);
    size = grown;
  }
  return memory.get();
}

}  // namespace chaoscrypt::mandelbrot
