#include "job/video/painted_frames.hpp"

#include "chaoscrypt/cpu.hpp"

namespace chaoscrypt::job::video {
namespace {

/// The codecs need the other processors.
constexpr int kMostWorkers = 8;

}  // namespace

PaintedFrames::PaintedFrames(Coverage& coverage, PaintStyle style, const videoio::Demuxer& source,
                             Observer observer)
    : coverage_(coverage),
      observer_(std::move(observer)),
      painter_(style),
      workers_(source.isLive() ? 0 : std::min(processorCount() / 2, kMostWorkers)) {}

std::optional<Coverage::Covered> PaintedFrames::nextClear() {
  std::optional<Coverage::Covered> covered = coverage_.next();
  if (covered) observer_(*covered);
  return covered;
}

std::optional<Coverage::Covered> PaintedFrames::next() {
  if (workers_.empty()) {
    std::optional<Coverage::Covered> covered = nextClear();
    if (covered) painter_.paint(covered->frame, covered->cover);
    return covered;
  }
  while (!ended_ && painting_.size() <= 2 * workers_.size()) {
    std::optional<Coverage::Covered> covered = nextClear();
    ended_ = !covered;
    if (!covered) break;
    FramePainter::Panes panes = painter_.panesFor(covered->frame, covered->cover);
    painting_.push_back(workers_[given_++ % workers_.size()].give(
        [this, own = std::move(*covered), panes = std::move(panes)]() mutable {
          painter_.paint(own.frame, own.cover, std::move(panes));
          return std::move(own);
        }));
  }
  if (painting_.empty()) return std::nullopt;
  Coverage::Covered covered = painting_.front().get();
  painting_.pop_front();
  return covered;
}

}  // namespace chaoscrypt::job::video
