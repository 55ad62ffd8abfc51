// YUV frames for the tests of both back ends.
#pragma once

#include "support/mats.hpp"

namespace chaoscrypt::test {

inline constexpr cc::YuvLayout kYuvLayouts[] = {cc::YUV_NV12, cc::YUV_I420, cc::YUV_P010};

/// Half its height is odd, so I420's second chroma plane starts in the middle of a row.
inline cv::Mat joinedNoise(cc::YuvLayout layout) {
  return noiseMat({322, 246 * 3 / 2}, layout == cc::YUV_P010 ? CV_16U : CV_8U);
}

/// A continuous joined image's planes, each with a pitch of its own, as a decoder gives them.
inline cc::YuvFrame apart(cc::YuvLayout layout, const cv::Mat& joined) {
  const auto padded = [](const cv::Mat& plane) {
    cv::Mat wide;
    cv::copyMakeBorder(plane, wide, 0, 0, 3, 8, cv::BORDER_CONSTANT | cv::BORDER_ISOLATED);
    return wide.colRange(3, 3 + plane.cols);
  };
  const int half = joined.rows / 3;
  const cv::Mat luma = padded(joined.rowRange(0, 2 * half));
  const cv::Mat chroma = joined.rowRange(2 * half, 3 * half);
  if (layout != cc::YUV_I420) return {layout, luma, padded(chroma.reshape(2))};
  const cv::Mat both = chroma.reshape(1, 2 * half);
  return {layout, luma, padded(both.rowRange(0, half)), padded(both.rowRange(half, 2 * half))};
}

inline cv::Mat joined(const std::vector<cv::Mat>& planes) {
  cv::Mat samples;
  for (const cv::Mat& plane : planes)
    samples.push_back(plane.clone().reshape(1, static_cast<int>(plane.total()) * plane.channels()));
  return samples.reshape(1, samples.rows / planes[0].cols);
}

}  // namespace chaoscrypt::test
