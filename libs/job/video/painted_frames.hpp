// A coverage's frames, painted. A file's are painted several at a time, or large faces would set the pace.
#pragma once

#include "job/video/coverage.hpp"
#include "job/video/frame_painter.hpp"
#include "job/video/worker.hpp"

namespace chaoscrypt::job::video {

class PaintedFrames {
 public:
  /// Gets each frame in order, before it is painted.
  using Observer = std::function<void(const Coverage::Covered&)>;

  /// A live source's frames do not wait for others.
  PaintedFrames(Coverage& coverage, PaintStyle style, const videoio::Demuxer& source, Observer observer);

  /// None at the end.
  std::optional<Coverage::Covered> next();

 private:
  std::optional<Coverage::Covered> nextClear();

  Coverage& coverage_;
  Observer observer_;
  FramePainter painter_;
  std::deque<std::future<Coverage::Covered>> painting_;
  std::deque<Worker<Coverage::Covered>> workers_;
  std::size_t given_ = 0;
  bool ended_ = false;
};

}  // namespace chaoscrypt::job::video
