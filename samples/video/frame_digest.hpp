#pragma once

#include <openssl/sha.h>

#include <array>
#include <opencv2/core.hpp>

namespace chaoscrypt::video {

using Digest = std::array<uchar, SHA256_DIGEST_LENGTH>;

inline Digest digestOf(const cv::Mat& frame) {
  const cv::Mat pixels = frame.isContinuous() ? frame : frame.clone();
  Digest digest{};
  CV_Assert(SHA256(pixels.data, pixels.total() * pixels.elemSize(), digest.data()) != nullptr);
  return digest;
}

/// The digest of a video that is one frame longer.
inline Digest extended(const Digest& video, const cv::Mat& frame) {
  std::array<Digest, 2> both{video, digestOf(frame)};
  return digestOf(cv::Mat(1, sizeof both, CV_8UC1, both.data()));
}

}  // namespace chaoscrypt::video
