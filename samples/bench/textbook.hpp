#pragma once

#include <opencv2/core.hpp>

#include "textbook_orbits.hpp"

namespace chaoscrypt::bench {

/// The baseline: a chaos cipher as papers describe it, with double-precision orbits and a pass for each
/// stage. It has a fixed key and no security. An orbit is serial, so only the passes can use threads.
struct Textbook : TextbookOrbits {
  Textbook(cv::Size size, std::size_t bytesOfPixel);

  /// The image is continuous.
  void encrypt(const cv::Mat& image, int threads) const;
  void decrypt(const cv::Mat& image) const;
};

}  // namespace chaoscrypt::bench
