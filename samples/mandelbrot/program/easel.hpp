#pragma once

#include <optional>
#include <string>

#include "kit/device_mat.hpp"
#include "mandelbrot/renderer.hpp"

namespace chaoscrypt::mandelbrot {

/// Paints views of one size on either device, into host memory, and times that.
class Easel {
 public:
  Easel(cv::Size size, bool onGpu);

  /// Valid until the next call.
  const cv::Mat& paint(const View& view);
  /// For example "85.0 frames/s on cuda, zoom 1e+20, perturbation, 2400 iterations". The rate is that of
  /// painting alone, over about the last second.
  std::string describe(const View& view) const;

 private:
  Renderer renderer_;
  std::optional<kit::DeviceMat> onDevice_;
  cv::Mat picture_;
  double recentFrames_ = 0;
  double recentSeconds_ = 0;
};

}  // namespace chaoscrypt::mandelbrot
