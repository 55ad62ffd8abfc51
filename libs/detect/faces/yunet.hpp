// One pass of the YuNet model, through cv::dnn. FaceDetectorYN cannot run this model before OpenCV 4.8.
#pragma once

#include <opencv2/dnn.hpp>
#include <vector>

#include "chaoscrypt/bytes.hpp"

namespace chaoscrypt::detect {

struct Candidate {
  cv::Rect2f rect;
  float score;
};

/// For one thread at a time.
class YuNet {
 public:
  /// The sides of the model's input are multiples of this.
  static constexpr int kStep = 32;

  /// From the bytes of an ONNX file.
  explicit YuNet(ByteSpan model);
  /// Every cell's box that reaches `threshold`, so several for each face. It finds faces of about 10 to 300
  /// pixels. Calls in a row at one size reuse their memory.
  std::vector<Candidate> run(const cv::Mat& bgr, float threshold);

 private:
  cv::dnn::Net net_;
};

}  // namespace chaoscrypt::detect
