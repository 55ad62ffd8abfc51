#include "job/video/track_parts.hpp"

#include <algorithm>
#include <cmath>

namespace chaoscrypt::job::video {
namespace {

/// Distances at which two boxes meet and separate. They differ, so that a hovering box makes one part.
constexpr double kMeeting = 0.9;
constexpr double kSeparating = 1.2;
/// No tracker waits so long for what it has lost.
constexpr std::int64_t kMemory = 3600 * videoio::kSecond;
constexpr std::uint64_t kFramesPerSweep = 1024;

constexpr int kCells = 12;      // On each side of the frame.
constexpr int kSamples = 6;     // On each side of a cell.
constexpr int kCutLevels = 15;  // Of 255, in the mean cell.

/// Between their centres, in their mean size. At 1 they touch.
double distanceOf(const Rect& a, const Rect& b) {
  return std::max(std::abs(2.0 * (a.x - b.x) + a.width - b.width) / (a.width + b.width),
                  std::abs(2.0 * (a.y - b.y) + a.height - b.height) / (a.height + b.height));
}

}  // namespace

bool TrackParts::isCut(const videoio::Frame& frame) {
  constexpr int kSide = kCells * kSamples;
  const ImageView light = frame.plane(0);
  std::vector<int> lights(std::size_t{kCells} * kCells);
  for (int y = 0; y < kSide; ++y) {
    const std::uint8_t* const row = light.row(y * light.info.height / kSide);
    for (int x = 0; x < kSide; ++x)
      lights[y / kSamples * kCells + x / kSamples] += row[x * light.info.width / kSide];
  }
  int change = 0;
  for (std::size_t cell = 0; cell < lights_.size(); ++cell) change += std::abs(lights[cell] - lights_[cell]);
  lights_ = std::move(lights);
  return change > kCutLevels * kSide * kSide;
}

PartNumbers TrackParts::add(const videoio::Frame& frame, const FrameCover& cover, std::int64_t time) {
  const bool cut = isCut(frame);
  ++frames_;
  PartNumbers parts;
  for (const detect::TrackedBox& own : cover.boxes) {
    if (own.track == 0 || parts.count(own.track) > 0) continue;
    Track& track = tracks_[own.track];
    std::set<std::uint64_t> met;
    for (const detect::TrackedBox& other : cover.boxes) {
      const double limit = track.met.count(other.track) > 0 ? kSeparating : kMeeting;
      if (other.track != own.track && other.box.label == own.box.label &&
          distanceOf(own.box.rect, other.box.rect) < limit)
        met.insert(other.track);
    }
    const bool goesOn = track.part > 0 && track.lastFrame + 1 == frames_ && met == track.met && !cut;
    track = {track.part + (goesOn ? 0 : 1), frames_, time, std::move(met)};
    parts[own.track] = track.part;
  }
  for (auto track = tracks_.begin(); frames_ % kFramesPerSweep == 0 && track != tracks_.end();)
    track = time - track->second.lastTime > kMemory ? tracks_.erase(track) : std::next(track);
  return parts;
}

}  // namespace chaoscrypt::job::video
