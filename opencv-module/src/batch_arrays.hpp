// The images or YUV frames of a batch, and its results, as the engine's views.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "arrays.hpp"
#include "opencv2/chaoscrypt/yuv.hpp"

namespace cv::chaoscrypt {

engine::Yuv layoutOf(const YuvFrame& frame);
engine::FrameView viewOf(const YuvFrame& frame, bool rgb);

inline bool isOnDevice(const Mat& /*image*/) {
  return false;
}
inline bool isOnDevice(const cuda::GpuMat& /*image*/) {
  return true;
}
inline bool isOnDevice(const YuvFrame& frame) {
  return !frame.gpuPlanes.empty();
}

/// New memory for the result of `source`, or none if `result` can hold it.
std::optional<Mat> replacement(const Mat& source, const Mat& result);
std::optional<cuda::GpuMat> replacement(const cuda::GpuMat& source, const cuda::GpuMat& result);
std::optional<YuvFrame> replacement(const YuvFrame& source, const YuvFrame& result);

/// As a Source and a Target for each image. The two lists may be one.
template <class Array>
class BatchArrays {
 public:
  BatchArrays(const std::vector<Array>& sources, std::vector<Array>& results, bool rgb)
      : sources_(sources), results_(results), rgb_(rgb) {
    if (onDevice()) engine::cuda::requireDevice();
    results.reserve(sources.size());
  }

  bool onDevice() const { return !sources_.empty() && isOnDevice(sources_[0]); }

  /// The source and its result. Call it once for each image.
  std::pair<engine::ConstFrameView, engine::FrameView> views(std::size_t i) {
    const Array& source = sources_[i];
    if (isOnDevice(source) != onDevice()) refuseArgument("the frames must all be in GpuMats, or none.");
    const engine::FrameView from = viewOf(source, rgb_);
    std::optional<Array> fresh =
        i < results_.size() ? replacement(source, results_[i]) : replacement(source, Array());
    return {from, viewOf(fresh ? fresh_.emplace_back(i, std::move(*fresh)).second : results_[i], rgb_)};
  }

  void commit() {
    results_.resize(sources_.size());
    for (auto& [i, array] : fresh_) results_[i] = std::move(array);
  }

 private:
  const std::vector<Array>& sources_;
  std::vector<Array>& results_;
  bool rgb_;
  std::vector<std::pair<std::size_t, Array>> fresh_;
};

}  // namespace cv::chaoscrypt
