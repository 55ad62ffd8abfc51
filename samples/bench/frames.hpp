#pragma once

#include <array>
#include <opencv2/core.hpp>
#include <opencv2/core/cuda.hpp>
#include <string>

#include "chaoscrypt/cuda/device.hpp"
#include "chaoscrypt/image.hpp"

namespace chaoscrypt::bench {

/// How frames lie in a pool.
struct Work {
  cv::Size size;
  int type = CV_8UC3;
  int margin = 0;  ///< Pixels to the left of each row, which make the frame an unaligned view.
  int leastFrames = 2;

  std::size_t rowBytes() const { return std::size_t{1} * size.width * CV_ELEM_SIZE(type); }
  std::size_t bytes() const { return rowBytes() * size.height; }
  std::size_t pitch() const { return rowBytes() + std::size_t{1} * margin * CV_ELEM_SIZE(type); }
  /// From one frame to the next.
  std::size_t span() const { return (pitch() * size.height + 255) / 256 * 256; }
  std::size_t start(int frame) const { return frame * span() + pitch() - rowBytes(); }
  std::string name() const;
};

enum Pool { Plain, Cipher, Restored };

/// Three pools of frames, each larger than any cache, on the host and, once used, on the GPU.
class Frames {
 public:
  /// Room for at least two frames of this span.
  explicit Frames(std::size_t largestSpan);

  int count(const Work& work) const;
  cv::Mat host(Pool pool, const Work& work, int frame);
  cv::cuda::GpuMat device(Pool pool, const Work& work, int frame);
  void download(Pool pool, const Work& work);
  /// Zeroes a result's pool, so that no earlier result can pass for the next.
  void clear(Pool pool, const Work& work);
  void clearOnDevice(Pool pool, const Work& work);
  /// Whether the first frames of a pool equal the plain ones.
  bool isPlain(Pool pool, const Work& work, int frames);

 private:
  ImageView usedOnHost(Pool pool, const Work& work);
  ImageView usedOnDevice(Pool pool, const Work& work);

  std::size_t bytes_;
  std::array<Image, 3> host_;
  std::vector<cuda::Memory> device_;
};

}  // namespace chaoscrypt::bench
