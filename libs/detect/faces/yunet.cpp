#include "detect/faces/yunet.hpp"

#include <algorithm>
#include <cmath>

namespace chaoscrypt::detect {
namespace {

constexpr int kStrides[] = {8, 16, 32};

const float* valuesOf(const cv::Mat& output, int count) {
  CV_Assert(output.depth() == CV_32F && output.total() == static_cast<std::size_t>(count));
  return output.ptr<float>();
}

}  // namespace

YuNet::YuNet(ByteSpan model)
    : net_(cv::dnn::readNetFromONNX(reinterpret_cast<const char*>(model.data), model.size)) {}

std::vector<Candidate> YuNet::run(const cv::Mat& bgr, float threshold) {
  // At least two cells each way, which every version's 3x3 convolution can take.
  const auto padded = [](int side) {
    return static_cast<int>(cv::alignSize(std::max(side, 2 * kStep), kStep));
  };
  const cv::Size size(padded(bgr.cols), padded(bgr.rows));
  cv::Mat input;
  cv::copyMakeBorder(bgr, input, 0, size.height - bgr.rows, 0, size.width - bgr.cols,
                     cv::BORDER_CONSTANT | cv::BORDER_ISOLATED);
  net_.setInput(cv::dnn::blobFromImage(input));
  std::vector<cv::String> names;
  for (const int stride : kStrides) {
    for (const char* output : {"cls_", "obj_", "bbox_"}) names.push_back(output + std::to_string(stride));
  }
  // OpenCV 5 gives all outputs or none, so it is asked for the key points too.
  if (CV_VERSION_MAJOR >= 5) names.insert(names.end(), {"kps_8", "kps_16", "kps_32"});
  std::vector<cv::Mat> outputs;
  net_.forward(outputs, names);

  std::vector<Candidate> found;
  auto output = outputs.begin();
  for (const int stride : kStrides) {
    const int columns = size.width / stride;
    const int cells = columns * (size.height / stride);
    const float* isFace = valuesOf(*output++, cells);
    const float* isObject = valuesOf(*output++, cells);
    const float* box = valuesOf(*output++, 4 * cells);
    for (int cell = 0; cell < cells; ++cell, box += 4) {
      const float score = std::sqrt(isFace[cell] * isObject[cell]);
      if (!(score >= threshold)) continue;
      const cv::Point2f corner = cv::Point(cell % columns, cell / columns);
      const cv::Point2f centre = (corner + cv::Point2f(box[0], box[1])) * stride;
      const cv::Point2f half = cv::Point2f(std::exp(box[2]), std::exp(box[3])) * stride / 2;
      found.push_back({{centre - half, centre + half}, score});
    }
  }
  return found;
}

}  // namespace chaoscrypt::detect
