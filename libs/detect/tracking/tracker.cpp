#include "detect/tracking/tracker.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace chaoscrypt::detect {
namespace {

// Lengths are in sizes of the box.
/// A box continues a track within this distance of where that should be, and a little more for each frame
/// without it.
constexpr double kNear = 0.6;
constexpr double kNearPerFrame = 0.15;
constexpr double kFarthest = 2.5;
/// A guessed box grows on each side with every frame.
constexpr double kDoubtPerFrame = 0.03;
constexpr double kMostDoubt = 0.25;
constexpr double kLongestGuess = 4;

int sizeOf(const Rect& rect) {
  return std::max(rect.width, rect.height);
}

double centreX(const Rect& rect) {
  return rect.x + rect.width / 2.0;
}

double centreY(const Rect& rect) {
  return rect.y + rect.height / 2.0;
}

Rect moved(const Rect& rect, double x, double y) {
  const double most = kLongestGuess * sizeOf(rect);
  const auto step = [most](double length) { return static_cast<int>(std::clamp(length, -most, most)); };
  return {rect.x + step(x), rect.y + step(y), rect.width, rect.height};
}

double distance(const Rect& a, const Rect& b) {
  return std::hypot(centreX(a) - centreX(b), centreY(a) - centreY(b)) / std::max(sizeOf(a), sizeOf(b));
}

}  // namespace

bool Tracker::add(const std::vector<Rect>& boxes, Search search) {
  std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
  for (std::size_t t = 0; t < tracks_.size(); ++t) {
    const Sighting& last = tracks_[t].sightings.back();
    const auto absence = static_cast<double>(added_ - last.frame);
    if (absence > settings_.patience + 1) continue;
    const Rect expected = moved(last.rect, last.speedX * absence, last.speedY * absence);
    for (std::size_t b = 0; b < boxes.size(); ++b) {
      const double apart = std::min(distance(expected, boxes[b]), distance(last.rect, boxes[b]));
      const auto [less, more] = std::minmax({sizeOf(last.rect), sizeOf(boxes[b])});
      // Of two tracks in one place, the one that was seen later goes on.
      if (more <= 2 * less && apart <= std::min(kNear + kNearPerFrame * (absence - 1), kFarthest))
        pairs.emplace_back(apart + absence / 100, t, b);
    }
  }
  std::sort(pairs.begin(), pairs.end());
  std::vector<bool> used(boxes.size());
  for (const auto& [apart, t, b] : pairs) {
    if (used[b] || tracks_[t].summary.last == added_) continue;
    used[b] = true;
    extend(tracks_[t], boxes[b]);
  }
  for (std::size_t b = 0; b < boxes.size(); ++b) {
    if (used[b]) continue;
    Track& track = tracks_.emplace_back();
    track.summary = {++lastId_, added_, added_, 1, {}};
    track.sightings.push_back({added_, boxes[b], 0, 0});
  }

  bool anyPresent = false;
  for (Track& track : tracks_) {
    if (track.summary.last == added_) {
      track.foundQuickly = track.foundQuickly || search == Search::Quick;
    } else if (search == Search::Thorough || (search == Search::Quick && track.foundQuickly)) {
      track.lost = true;
    }
    anyPresent = anyPresent || !track.lost;
  }
  ++added_;
  return anyPresent;
}

void Tracker::extend(Track& track, const Rect& box) const {
  const Sighting& last = track.sightings.back();
  const std::uint64_t absence = added_ - last.frame;
  if (track.lost) {
    const bool covered = absence - 1 <= static_cast<std::uint64_t>(settings_.hold) + settings_.reachBack;
    track.summary.gaps.push_back({last.frame + 1, added_ - 1, covered});
  }
  // A box jitters, so one step counts for a third.
  const auto frames = static_cast<double>(absence);
  const double weight = track.summary.finds == 1 ? 1 : frames / (frames + 2);
  const auto speed = [&](double before, double step) { return before + weight * (step / frames - before); };
  track.sightings.push_back({added_, box, speed(last.speedX, centreX(box) - centreX(last.rect)),
                             speed(last.speedY, centreY(box) - centreY(last.rect))});
  track.summary.last = added_;
  ++track.summary.finds;
  track.lost = false;
}

bool Tracker::ready() const {
  return taken_ + (finished_ ? 0 : settings_.reachBack) < added_;
}

std::optional<Cover> Tracker::coverOf(const Track& track) const {
  const Sighting& near = track.sightings.front();
  if (near.frame == taken_) return Cover{track.summary.id, near.rect, true};
  const double since = static_cast<double>(taken_) - static_cast<double>(near.frame);
  Rect path;
  double doubt = std::abs(since);
  if (since > 0 && track.sightings.size() > 1) {
    // It may have gone any way from the one to the other.
    path = hull(near.rect, track.sightings[1].rect);
    doubt = std::min(since, static_cast<double>(track.sightings[1].frame - taken_));
  } else if (since <= settings_.hold) {
    const Sighting& latest = track.sightings.back();
    path = hull(near.rect, moved(near.rect, latest.speedX * since, latest.speedY * since));
  } else {
    return std::nullopt;
  }
  const auto growth = static_cast<int>(std::min(kDoubtPerFrame * doubt, kMostDoubt) * sizeOf(near.rect));
  return Cover{track.summary.id,
               {path.x - growth, path.y - growth, path.width + 2 * growth, path.height + 2 * growth},
               false};
}

std::vector<Cover> Tracker::take() {
  std::vector<Cover> covers;
  for (Track& track : tracks_) {
    while (track.sightings.size() > 1 && track.sightings[1].frame <= taken_) track.sightings.pop_front();
    if (const std::optional<Cover> cover = coverOf(track)) covers.push_back(*cover);
  }
  ++taken_;
  return covers;
}

std::vector<TrackSummary> Tracker::takeEnded() {
  const bool allTaken = finished_ && !ready();
  const auto ended = std::stable_partition(tracks_.begin(), tracks_.end(), [&](const Track& track) {
    return !allTaken && taken_ <= track.summary.last + std::max(settings_.hold, settings_.patience + 1);
  });
  std::vector<TrackSummary> summaries;
  for (auto track = ended; track != tracks_.end(); ++track) summaries.push_back(std::move(track->summary));
  tracks_.erase(ended, tracks_.end());
  return summaries;
}

}  // namespace chaoscrypt::detect
