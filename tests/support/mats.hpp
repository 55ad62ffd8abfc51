#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <opencv2/chaoscrypt.hpp>

namespace cc = cv::chaoscrypt;

namespace chaoscrypt::test {

/// Every depth of numbers that this OpenCV has, with 1 to 4 channels.
inline std::vector<int> allTypes() {
  std::vector<int> depths{CV_8U, CV_8S, CV_16U, CV_16S, CV_32S, CV_16F, CV_32F, CV_64F};
#if CV_VERSION_MAJOR >= 5
  depths.insert(depths.end(), {CV_32U, CV_64U, CV_64S, CV_16BF});
#endif
  std::vector<int> types;
  for (const int depth : depths) {
    for (int channels = 1; channels <= 4; ++channels) types.push_back(CV_MAKETYPE(depth, channels));
  }
  return types;
}

/// Random bits, so floats include NaNs and denormals.
inline cv::Mat noiseMat(cv::Size size, int type) {
  cv::Mat image(size, type);
  cv::randu(cv::Mat(size.height, size.width * static_cast<int>(image.elemSize()), CV_8U, image.data), 0, 256);
  return image;
}

inline testing::AssertionResult sameMat(const cv::Mat& a, const cv::Mat& b) {
  if (a.size() != b.size() || a.type() != b.type()) {
    return testing::AssertionFailure()
           << a.size() << " of type " << a.type() << " is not " << b.size() << " of type " << b.type();
  }
  for (int y = 0; y < a.rows; ++y) {
    if (std::memcmp(a.ptr(y), b.ptr(y), a.cols * a.elemSize()) != 0)
      return testing::AssertionFailure() << "row " << y << " differs";
  }
  return testing::AssertionSuccess();
}

/// The code of the cv::Exception that `call` throws, or 0.
template <class Call>
int errorOf(Call&& call) {
  try {
    call();
  } catch (const cv::Exception& error) {
    return error.code;
  }
  return 0;
}

}  // namespace chaoscrypt::test
