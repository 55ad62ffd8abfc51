// Mats, GpuMats and YuvFrames as what a finder looks at.
#pragma once

#include <deque>

#include "arrays.hpp"
#include "detect/finder.hpp"
#include "opencv2/chaoscrypt/faces.hpp"

namespace cv::chaoscrypt {

class Scenes {
 public:
  /// Pixels on the GPU are read after what has been queued on `stream`.
  Scenes(const FaceParams& params, StreamRef stream) : params_(params), stream_(stream.handle) {}

  void add(InputArray image);
  void add(const YuvFrame& frame);

  Size sizeOf(std::size_t scene) const;

  /// Where they lie, unless the build, the card or a pixel type leaves it to the CPU.
  std::vector<std::vector<engine::detect::Box>> searchWith(const engine::detect::Finder& finder,
                                                           const engine::detect::FindSettings& settings);

 private:
  void add(engine::detect::Scene scene, bool onDevice);
  /// A copy without gaps between its rows, which lasts as long as this does.
  engine::ConstImageView copied(engine::ConstImageView from, bool fromDevice, bool toDevice);
  void download(engine::detect::Scene& scene);

  const FaceParams& params_;
  engine::cuda::Stream stream_;
  std::vector<engine::detect::Scene> scenes_;
  std::deque<Source> sources_;
  std::deque<engine::Image> hostCopies_;
  std::vector<engine::cuda::Memory> deviceCopies_;
};

}  // namespace cv::chaoscrypt
