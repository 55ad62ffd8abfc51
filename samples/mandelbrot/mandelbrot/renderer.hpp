#pragma once

#include <cstddef>
#include <opencv2/core.hpp>
#include <opencv2/core/cuda.hpp>

#include "chaoscrypt/cuda/device.hpp"
#include "mandelbrot/view.hpp"

namespace chaoscrypt::mandelbrot {

/// Paints views as 8-bit BGR. The argument picks the device, and both paint the same bytes. It keeps the
/// reference orbit and its buffers between calls, so use one for each thread and GPU.
class Renderer {
 public:
  /// With OpenMP.
  void render(const View& view, cv::Mat& picture);
  /// With CUDA, and waits for it. A picture of another size or type is created anew, which takes an OpenCV
  /// with CUDA; kit::DeviceMat makes one on any.
  void render(const View& view, cv::cuda::GpuMat& picture, cuda::Stream stream = nullptr);

 private:
  /// Device memory that grows on demand.
  struct Scratch {
    cuda::Memory memory{nullptr, nullptr};
    std::size_t size = 0;
    std::uint8_t* atLeast(std::size_t bytes);
  };

  Framer framer_;
  Scratch orbit_;
  Scratch samples_;
};

}  // namespace chaoscrypt::mandelbrot
