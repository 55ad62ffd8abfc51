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
constexpr double kFarthest = 1.5;
/// For so many frames without it, the distance also grows with the thing's speed.
constexpr double kShortAbsence = 5;
/// While its speed is not known, a small thing may go so far in a frame, up to so many pixels.
constexpr double kFirstStep = 1.5;
constexpr double kFirstStepPixels = 24;
/// A guessed box grows on each side with every frame.
constexpr double kDoubtPerFrame = 0.03;
constexpr double kMostDoubt = 0.25;
constexpr double kLongestGuess = 4;
/// A movement is taken to go on for so many times as long as it was seen.
constexpr double kTrust = 3;
/// A thing counts as covered with this share of its box.
constexpr double kCoveredShare = 0.7;

double centreX(const Rect& rect) {
  return rect.x + rect.width / 2.0;
}

double centreY(const Rect& rect) {
  return rect.y + rect.height / 2.0;
}

Rect moved(const Rect& rect, double x, double y) {
  const double most = kLongestGuess * std::max(rect.width, rect.height);
  const auto step = [most](double length) {
    return static_cast<int>(std::lround(std::clamp(length, -most, most)));
  };
  return {rect.x + step(x), rect.y + step(y), rect.width, rect.height};
}

Rect widened(const Rect& rect, double x, double y) {
  const auto across = static_cast<int>(x);
  const auto down = static_cast<int>(y);
  return {rect.x - across, rect.y - down, rect.width + 2 * across, rect.height + 2 * down};
}

/// So far on the direct way, from 0 to 1.
Rect between(const Rect& from, const Rect& to, double share) {
  const auto mix = [share](int a, int b) { return a + share * (b - a); };
  return roundedOutward(mix(from.x, to.x), mix(from.y, to.y), mix(from.x + from.width, to.x + to.width),
                        mix(from.y + from.height, to.y + to.height));
}

double distance(const Rect& a, const Rect& b) {
  return std::hypot((centreX(a) - centreX(b)) / std::max(a.width, b.width),
                    (centreY(a) - centreY(b)) / std::max(a.height, b.height));
}

}  // namespace

/// None if the box cannot continue the track.
std::optional<double> Tracker::distanceTo(const Track& track, const Box& box) const {
  const Sighting& last = track.sightings.back();
  const Rect& rect = last.box.rect;
  const auto absence = static_cast<double>(added_ - last.frame);
  const auto [less, more] =
      std::minmax({std::max(rect.width, rect.height), std::max(box.rect.width, box.rect.height)});
  if (absence > settings_.patience + 1 || more > 2 * less || box.label != last.box.label) return std::nullopt;
  double reach = std::min(kNear + kNearPerFrame * (absence - 1), kFarthest);
  if (absence <= kShortAbsence) {
    const double step = track.summary.finds == 1 ? std::min(kFirstStep, kFirstStepPixels / more)
                                                 : std::hypot(last.speedX, last.speedY) / more / 2;
    reach = std::min(reach + step * absence, kLongestGuess);
  }
  const double apart = std::min(distance(moved(rect, last.speedX * absence, last.speedY * absence), box.rect),
                                distance(rect, box.rect));
  // Of two tracks in one place, the one that was seen later goes on.
  return apart <= reach ? std::optional(apart + absence / 100) : std::nullopt;
}

bool Tracker::add(const std::vector<Box>& boxes, Looked looked) {
  std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
  for (std::size_t t = 0; t < tracks_.size(); ++t) {
    for (std::size_t b = 0; b < boxes.size(); ++b) {
      if (const std::optional<double> apart = distanceTo(tracks_[t], boxes[b]))
        pairs.emplace_back(*apart, t, b);
    }
  }
  std::sort(pairs.begin(), pairs.end());
  std::vector<bool> used(boxes.size());
  for (const auto& [apart, t, b] : pairs) {
    if (used[b] || tracks_[t].sightings.back().frame == added_) continue;
    used[b] = true;
    extend(tracks_[t], boxes[b]);
  }
  for (std::size_t b = 0; b < boxes.size(); ++b) {
    if (used[b]) continue;
    const auto frame = static_cast<std::uint64_t>(added_);
    Track& track = tracks_.emplace_back();
    track.summary = {++lastId_, boxes[b].label, frame, frame, 1, {}};
    track.sightings.push_back({added_, boxes[b], 0, 0});
  }

  bool anyPresent = false;
  for (Track& track : tracks_) {
    track.lost = track.lost || (looked == Looked::Searched && track.sightings.back().frame != added_);
    track.blinded = track.blinded || looked == Looked::Blinded;
    anyPresent = anyPresent || !track.lost;
  }
  ++added_;
  return anyPresent;
}

/// Of the frames that were taken before the thing was found again at `end`. The others are yet to be covered.
bool Tracker::hasCoveredWay(const Track& track, const Rect& end) const {
  const Sighting& last = track.sightings.back();
  for (std::int64_t since = 1; last.frame + since < taken_; ++since) {
    if (static_cast<std::size_t>(since) > track.guesses.size()) return false;
    const Rect place =
        between(last.box.rect, end, static_cast<double>(since) / static_cast<double>(added_ - last.frame));
    if (areaOf(intersection(track.guesses[since - 1], place)) < kCoveredShare * areaOf(place)) return false;
  }
  return true;
}

void Tracker::extend(Track& track, const Box& box) const {
  const Sighting& last = track.sightings.back();
  const Rect& rect = last.box.rect;
  const auto frames = static_cast<double>(added_ - last.frame);
  const auto frame = static_cast<std::uint64_t>(added_);
  if (frames > 1 && !(box.kept && last.box.kept)) {
    const bool covered = hasCoveredWay(track, box.rect);
    if (track.lost || (!track.blinded && (!covered || distance(rect, box.rect) > 1)))
      track.summary.gaps.push_back({track.summary.last + 1, frame - 1, covered});
  }
  // A box jitters, so one step counts for a third.
  const double weight = track.summary.finds == 1 ? 1 : frames / (frames + 2);
  const auto speed = [&](double before, double step) { return before + weight * (step / frames - before); };
  track.sightings.push_back({added_, box, speed(last.speedX, centreX(box.rect) - centreX(rect)),
                             speed(last.speedY, centreY(box.rect) - centreY(rect))});
  track.summary.last = frame;
  ++track.summary.finds;
  track.guesses.clear();
  track.lost = track.blinded = false;
}

std::vector<Rect> Tracker::expected() const {
  std::vector<Rect> places;
  for (const Track& track : tracks_) {
    const Sighting& last = track.sightings.back();
    const auto absence = static_cast<double>(added_ - last.frame);
    if (absence <= settings_.patience + 1)
      places.push_back(moved(last.box.rect, last.speedX * absence, last.speedY * absence));
  }
  return places;
}

std::vector<Box> Tracker::newcomers() const {
  std::vector<Box> boxes;
  for (const Track& track : tracks_) {
    if (track.summary.finds == 1 && track.sightings.back().frame + 1 == added_)
      boxes.push_back(track.sightings.back().box);
  }
  return boxes;
}

bool Tracker::ready() const {
  return taken_ + (finished_ ? 0 : settings_.delay) < added_;
}

std::optional<TrackedBox> Tracker::boxAt(const Track& track, std::int64_t frame) const {
  const auto next = std::partition_point(track.sightings.begin(), track.sightings.end(),
                                         [frame](const Sighting& one) { return one.frame <= frame; });
  const Sighting& near = next == track.sightings.begin() ? *next : *(next - 1);
  TrackedBox tracked{track.summary.id, near.box, near.frame == frame};
  if (tracked.found) return tracked;

  const Rect& rect = near.box.rect;
  const auto since = static_cast<double>(frame - near.frame);
  double doubt = std::abs(since);
  Rect path;
  if (since > 0 && next != track.sightings.end()) {
    // It may have gone from the one to the other at any pace.
    const Rect& end = next->box.rect;
    const auto frames = static_cast<double>(next->frame - near.frame);
    doubt = std::min(since, frames - since);
    path = intersection(hull(rect, end), widened(between(rect, end, since / frames),
                                                 std::abs(centreX(end) - centreX(rect)) * doubt / frames,
                                                 std::abs(centreY(end) - centreY(rect)) * doubt / frames));
    tracked.box.kept = near.box.kept && next->box.kept;
  } else {
    const TrackSettings::Reach& reach = track.summary.finds == 1 ? settings_.lone : settings_.reach;
    if (since > reach.hold || -since > reach.back) return std::nullopt;
    // Before the first find, the first few tell the speed.
    constexpr std::size_t kFirstFew = 5;
    const Sighting& pace =
        since > 0 ? near : track.sightings[std::min(kFirstFew, track.sightings.size() - 1)];
    const double trusted =
        kTrust * static_cast<double>(pace.frame - static_cast<std::int64_t>(track.summary.first));
    const double frames = std::clamp(since, -trusted, trusted);
    path = hull(rect, moved(rect, pace.speedX * frames, pace.speedY * frames));
  }
  const double growth = std::min(kDoubtPerFrame * doubt, kMostDoubt) * std::min(rect.width, rect.height);
  tracked.box.rect = widened(path, growth, growth);
  tracked.box.score.reset();
  return tracked;
}

std::vector<TrackedBox> Tracker::take() {
  std::vector<TrackedBox> boxes;
  for (Track& track : tracks_) {
    while (track.sightings.size() > 1 && track.sightings[1].frame <= taken_ - Steadier::kBack)
      track.sightings.pop_front();
    std::optional<TrackedBox> tracked = boxAt(track, taken_);
    if (!tracked) {
      track.steadier.reset();
      continue;
    }
    std::array<std::optional<Rect>, Steadier::kBack + 1 + Steadier::kAhead> path;
    for (std::int64_t frame = std::max<std::int64_t>(taken_ - Steadier::kBack, 0);
         frame < std::min(taken_ + Steadier::kAhead + 1, added_); ++frame) {
      if (const std::optional<TrackedBox> other = boxAt(track, frame))
        path[frame - taken_ + Steadier::kBack] = other->box.rect;
    }
    tracked->box =
        track.steadier.next(tracked->box, [&path](int away) { return path[away + Steadier::kBack]; });
    if (taken_ > track.sightings.back().frame) track.guesses.push_back(outlineOf(tracked->box));
    boxes.push_back(std::move(*tracked));
  }
  ++taken_;
  return boxes;
}

std::vector<TrackSummary> Tracker::takeEnded() {
  const bool allTaken = finished_ && !ready();
  const auto ended = std::stable_partition(tracks_.begin(), tracks_.end(), [&](const Track& track) {
    return !allTaken &&
           taken_ <= track.sightings.back().frame + std::max(settings_.reach.hold, settings_.patience + 1);
  });
  std::vector<TrackSummary> summaries;
  for (auto track = ended; track != tracks_.end(); ++track) summaries.push_back(std::move(track->summary));
  tracks_.erase(ended, tracks_.end());
  return summaries;
}

}  // namespace chaoscrypt::detect
