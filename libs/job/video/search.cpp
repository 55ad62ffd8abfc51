#include "job/video/search.hpp"

#include <algorithm>
#include <cmath>

#include "job/keeping.hpp"

namespace chaoscrypt::job::video {
namespace {

using detect::Looked;

/// Frames wait in memory for so long, unless an option says otherwise.
constexpr int kMostDefaultDelay = 30;
constexpr double kEmergingSeconds = 1.5;
constexpr double kStretchesPerSecond = 4;
/// A box that no other frame confirms is covered for so long on each side.
constexpr double kLoneSeconds = 1.0 / 15;
/// A file's frames go to a GPU in batches of so many. A live source's do not wait.
constexpr int kGpuBatch = 8;

detect::Scene sceneOf(const videoio::Frame& frame) {
  const videoio::Matrix matrix = videoio::matrixOf(frame);
  if (matrix == videoio::Matrix::None) return ConstImageView(frame.plane(0));
  detect::YuvView view{Yuv::I420, frame.width(), frame.height()};
  for (int plane = 0; plane < 3; ++plane) {
    view.data[plane] = frame.plane(plane).data;
    view.stride[plane] = frame.plane(plane).stride;
  }
  view.matrix = matrix == videoio::Matrix::Bt601   ? detect::YuvMatrix::Bt601
                : matrix == videoio::Matrix::Bt709 ? detect::YuvMatrix::Bt709
                                                   : detect::YuvMatrix::Bt2020;
  return view;
}

detect::FindSettings ending(detect::FindSettings settings, const std::atomic<bool>& cancelled) {
  settings.progress = [&cancelled](double) {
    if (cancelled) throw Error(ErrorCode::BadArgument, "the search was given up.");
  };
  return settings;
}

}  // namespace

Search::Plan::Plan(const SearchOptions& options, const videoio::Demuxer& source) {
  const int every = options.every;
  const double rate = std::min(source.frameRate().value(), static_cast<double>(SearchOptions::kMostFrames));
  const int usual = std::max({5, every, std::min(static_cast<int>(rate / 2), kMostDefaultDelay)});
  const int brief = std::max(every, std::min(static_cast<int>(std::lround(rate * kLoneSeconds)), usual));
  // A person or a sign that comes out from behind something is found only once most of it shows.
  const int early =
      options.finders->others.empty() || source.isLive()
          ? usual
          : std::max(usual, std::min(static_cast<int>(kEmergingSeconds * rate), kMostDefaultDelay));
  const detect::TrackSettings::Reach reach{options.hold.value_or(usual), options.reachBack.value_or(early)};
  if (reach.hold + reach.back < every - 1) {
    throw Error(
        ErrorCode::BadArgument,
        "the frames to hold and to reach back do not reach across those that are not searched. Raise them.");
  }
  tracking.reach = reach;
  tracking.lone = {options.hold.value_or(brief), options.reachBack.value_or(brief)};
  tracking.patience = reach.hold + reach.back + static_cast<int>(2 * rate);
  // A box reaches all the way back only once a later search has confirmed it.
  tracking.delay = reach.back + (tracking.lone.back < reach.back ? every + 1 : 0);
  // Whoever reaches back less far wants frames sooner, and a stretch holds them up too.
  const int wanted = std::min(static_cast<int>(std::lround(rate / kStretchesPerSecond)), reach.back + 1);
  stretch = options.thorough || !options.finders->faces ? every : every * std::max(1, wanted / every);
}

Search::Search(SearchOptions options, std::vector<Rect> keep, const videoio::Demuxer& source, const Run& run)
    : options_(std::move(options)),
      keep_(std::move(keep)),
      run_(run),
      live_(source.isLive()),
      plan_(options_, source),
      tracker_(plan_.tracking),
      filters_(source.name()),
      frameSearch_(*options_.finders, ending(options_.settings, cancelled_)) {}

bool Search::isOnGpu() const {
  const detect::Finder* const faces = options_.finders->faces.get();
  return faces != nullptr && (options_.settings.device == detect::Device::Cuda || faces->usesGpu());
}

void Search::add(const videoio::Frame& frame) {
  const std::uint64_t number = sinceSkip_++;
  const int every = options_.every;
  gathered_.push_back({number % every == 0 ? Looked::Searched : Looked::Passed, &frame});
  const int stretch = !isOnGpu() ? plan_.stretch : live_ ? every : every * std::max(1, kGpuBatch / every);
  if (number % stretch == 0) submit(false);
}

void Search::skip() {
  submit(false);
  gathered_.push_back({Looked::Blinded, nullptr});
  submit(false);
  sinceSkip_ = 0;
}

void Search::close() {
  submit(true);
  closed_ = true;
}

/// With `searchesLast`, the last frame is searched even if it is not its turn.
void Search::submit(bool searchesLast) {
  if (gathered_.empty()) return;
  if (searchesLast) gathered_.back().looked = Looked::Searched;
  running_.push_back(worker_.give([this, stretch = std::exchange(gathered_, {})]() mutable {
    search(stretch);
    return std::move(stretch);
  }));
}

/// On the worker's thread.
void Search::search(Stretch& stretch) {
  const bool onGpu = isOnGpu();
  std::vector<videoio::Frame> converted;
  std::vector<detect::Scene> scenes;
  for (const Slot& slot : stretch) {
    if (slot.looked != Looked::Searched) continue;
    // The CPU needs BGR, which FFmpeg makes several times as fast as a finder does.
    const bool fits = onGpu || videoio::matrixOf(*slot.frame) == videoio::Matrix::None;
    scenes.push_back(
        sceneOf(fits ? *slot.frame : converted.emplace_back(videoio::toBgr(filters_, *slot.frame))));
  }
  if (scenes.empty()) return;
  detect::FrameSearch::Finds finds = frameSearch_.search(std::move(scenes), options_.thorough || onGpu);
  auto next = finds.begin();
  for (Slot& slot : stretch) {
    if (slot.looked == Looked::Searched) slot.boxes = std::move(*next++);
  }
}

/// Takes a stretch from the worker. One may still be running while the next is gathered.
bool Search::collect() {
  if (running_.empty()) return false;
  const bool waits = closed_ || running_.size() > 1;
  while (running_.front().wait_for(std::chrono::milliseconds(waits ? 100 : 0)) != std::future_status::ready) {
    if (!waits) return false;
    if (!live_) run_.goOn();
  }
  for (Slot& slot : running_.front().get()) searched_.push_back(std::move(slot));
  running_.pop_front();
  return true;
}

/// The tracker is never shown more than it needs, so that the result does not depend on the worker's pace.
bool Search::ready() {
  while (!tracker_.ready()) {
    if (searched_.empty() && !collect()) {
      if (closed_) tracker_.finish();
      return tracker_.ready();
    }
    Slot& slot = tracked_.emplace_back(std::move(searched_.front()));
    searched_.pop_front();
    for (detect::Box& box : slot.boxes)
      box.kept =
          std::any_of(keep_.begin(), keep_.end(), [&box](const Rect& kept) { return isMeant(box, kept); });
    slot.missed = !tracker_.add(slot.boxes, slot.looked) && slot.looked != Looked::Blinded;
  }
  return true;
}

Search::Outcome Search::take() {
  const auto isBlinded = [](const Slot& slot) { return slot.looked == Looked::Blinded; };
  const auto reached =
      std::min<std::ptrdiff_t>(plan_.tracking.reach.back + 1, tracked_.end() - tracked_.begin());
  const bool blind = blindFor_ > 0 || std::any_of(tracked_.begin(), tracked_.begin() + reached, isBlinded);
  blindFor_ = isBlinded(tracked_.front()) ? plan_.tracking.reach.hold : std::max(blindFor_ - 1, 0);
  const bool missed = tracked_.front().missed;
  tracked_.pop_front();
  ++frames_;
  return {tracker_.take(), missed, blind};
}

std::vector<detect::TrackSummary> Search::settle() {
  std::vector<detect::TrackSummary> ended = tracker_.takeEnded();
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

std::uint64_t Search::finish() {
  std::sort(tracks_.begin(), tracks_.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
  if (options_.report) options_.report(frames_, tracks_);
  return longGaps_;
}

}  // namespace chaoscrypt::job::video
