#include "job/video/faces.hpp"

#include <algorithm>
#include <cmath>

namespace chaoscrypt::job::video {
namespace {

/// Frames wait in memory for so long, unless an option says otherwise.
constexpr int kMostDefaultDelay = 30;
/// Small faces take sixteen times as long to find, and move few pixels in a frame. So most searches are
/// quick ones, for faces from about 40 pixels.
constexpr double kThoroughPerSecond = 4;
constexpr double kQuickScale = 0.5;

}  // namespace

Faces::Faces(FaceOptions options, const Run& run)
    : options_(std::move(options)), run_(run), finder_(detect::openFaceFinder(options_.model)) {}

void Faces::start(const videoio::Demuxer& source) {
  const double rate = source.frameRate().value();
  const int every = options_.every;
  if (!options_.thorough)
    searchesPerThorough_ = std::max(1, static_cast<int>(std::lround(rate / kThoroughPerSecond / every)));
  // Half a second each way, and at least from one search for small faces to the next.
  const int stride = every * searchesPerThorough_;
  const int usual = std::max({5, stride, std::min(static_cast<int>(rate / 2), kMostDefaultDelay)});
  detect::TrackSettings tracking{options_.hold.value_or(usual), options_.reachBack.value_or(usual), 0};
  if (tracking.hold + tracking.reachBack < stride - 1) searchesPerThorough_ = 1;
  if (tracking.hold + tracking.reachBack < every - 1) {
    throw Error(
        ErrorCode::BadArgument,
        "the frames to hold and to reach back do not reach across those that are not searched. Raise them.");
  }
  tracking.patience = tracking.hold + tracking.reachBack + static_cast<int>(2 * rate);
  tracker_.emplace(tracking);
  filters_.emplace(source.name());
}

bool Faces::search(const videoio::Frame& frame) {
  const std::uint64_t number = frames_++;
  if (number % options_.every != 0) return tracker_->add({}, detect::Search::None);
  const bool thorough = number / options_.every % searchesPerThorough_ == 0;
  detect::FindSettings settings = options_.settings;
  if (!thorough) settings.maxScale = kQuickScale;
  std::vector<Rect> boxes;
  for (const detect::Box& box : finder_->find(videoio::toBgr(*filters_, frame).plane(0), settings))
    boxes.push_back(box.rect);
  return tracker_->add(boxes, thorough ? detect::Search::Thorough : detect::Search::Quick);
}

std::vector<detect::TrackSummary> Faces::settle() {
  std::vector<detect::TrackSummary> ended = tracker_->takeEnded();
  for (const detect::TrackSummary& track : ended) {
    for (const detect::Gap& gap : track.gaps) {
      const bool tooLong = options_.maxGap && gap.last - gap.first >= *options_.maxGap;
      longGaps_ += tooLong ? 1 : 0;
      if (tooLong || !gap.covered)
        run_.tell(
            {gap.covered ? Notice::Kind::CoveredGap : Notice::Kind::OpenGap, gap.first, gap.last, track.id});
    }
    if (options_.report) tracks_.push_back(track);
  }
  return ended;
}

std::uint64_t Faces::finish() {
  std::sort(tracks_.begin(), tracks_.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
  if (options_.report) options_.report(frames_, tracks_);
  return longGaps_;
}

}  // namespace chaoscrypt::job::video
