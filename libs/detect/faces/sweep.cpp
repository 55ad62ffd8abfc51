#include "detect/faces/sweep.hpp"

#include <tuple>

#include "detect/box.hpp"
#include "detect/faces/views.hpp"

namespace chaoscrypt::detect {
namespace {

// Sizes are in pixels of the network's input.
/// Halving ends below this, where a face that fills the picture has a size that the network knows well.
constexpr int kLastSide = 160;
/// A box beyond this size is often false. If it is not, the next scale shows the face better.
constexpr double kLargeSide = 192;
/// The enlarged windows may cost this many passes over the picture.
constexpr double kWindowBudget = 1.5;
/// What is shown on each side of a seam. A larger face is found at the next scale.
constexpr int kSeamReach = 64;
constexpr Patch kDoubtPatch{64, 34};

constexpr float kFaintScore = 0.04F;
/// The least scores in the looks that few faces need, where most boxes of a lower score are false.
constexpr float kLargeScore = 0.3F;
constexpr float kLiftedScore = 0.5F;
constexpr float kTiltedScore = 0.6F;
constexpr float kTurnedScore = 0.8F;
/// A box of a lower score may be of a face that leans or lies in shadow; or of one that is turned.
constexpr float kStraightScore = 0.5F;
constexpr float kUprightScore = 0.75F;

}  // namespace

/// A place that is worth a closer look: its least score, and the sizes of box for which that look helps.
struct Sweep::Doubt {
  static constexpr Doubt tooSmall() { return {kFaintScore, 0, 100}; }
  static constexpr Doubt askew() { return {0.1F, 20, 80}; }

  float score;
  float leastSide;
  float mostSide;
};

void Sweep::lookEverywhere(const std::vector<Rect>& expected) {
  for (const Rect& rect : expected) {
    if (intersection(rect, whole_).width > 0) lookNear(rect);
  }
  if (zoom_ == 0) return;
  lookAtLevels(0);
  // The finest level would nearly double the time, so there only doubtful places are lifted.
  for (std::size_t i = 1; i < levels_.size(); ++i)
    lookFor(viewOf(whole_, levels_[i].scale, 0), {0, true}, kLiftedScore, whole_);
  // A picture as wide as a panorama may go all the way round, and have a part of one face at each end.
  if (whole_.width < 1.98 * whole_.height) return;
  if (zoom_ > 1) lookAcrossSeam(zoom_);
  for (const Level& level : levels_) lookAcrossSeam(level.scale);
}

void Sweep::lookAtDoubts() {
  if (zoom_ == 0) return;
  lookCloser(0);
  lookTurned();
}

void Sweep::lookEverywhereTurned() {
  if (turns_ != 0) lookAtLevels(turns_);
}

void Sweep::lookAtTurnedDoubts() {
  if (turns_ != 0) lookCloser(turns_);
}

/// Keeps the faces whose centres lie in `area`.
void Sweep::lookFor(const View& view, const Manner& manner, float leastScore, const Rect& area) {
  looks_.add(scene_, view, manner, leastScore, [this, area](const std::vector<Glimpse>& glimpses) {
    for (const Glimpse& glimpse : glimpses) {
      if (contains(area, glimpse.centre)) found_.push_back(glimpse);
    }
  });
}

void Sweep::lookNear(const Rect& expected) {
  const Candidate place = candidateOf(expected);
  const double side = sideOf(place);
  // How far it may have moved: a distant walker's face does so by its own size in a frame.
  const double reach = std::max(0.6 * side, std::min(1.5 * side, 24.0));
  const double scale = std::min(28 / side, 2.5);
  const int steps = static_cast<int>(std::ceil(2 * (reach + side) * scale / kNetworkStep));
  const auto take = [this, place, reach](const std::vector<Glimpse>& glimpses) {
    bool met = false;
    for (const Glimpse& glimpse : glimpses) {
      if (std::hypot(glimpse.centre.x - place.centre.x, glimpse.centre.y - place.centre.y) > reach) continue;
      found_.push_back(glimpse);
      // One face is expected, and of about that size.
      if (!met && overlapOf(Candidate{place.centre, glimpse.width, glimpse.height, 0}, place) > 0.3)
        met = found_.back().expected = true;
    }
  };
  looks_.add(scene_, patchOf(place, {steps * kNetworkStep, side * scale}, 0), {}, leastScore_, take);
}

void Sweep::lookAtLevels(int turns) {
  levels_ = {{std::min(zoom_, 1.0), {}}};
  while (std::ceil(std::min(whole_.width, whole_.height) * levels_.back().scale) >= kLastSide)
    levels_.push_back({levels_.back().scale / 2, {}});
  for (Level& level : levels_) {
    const auto take = [this, &level](std::vector<Glimpse>& glimpses) {
      for (const Glimpse& glimpse : glimpses) {
        if (glimpse.score >= (sideOf(glimpse) * level.scale > kLargeSide ? kLargeScore : leastScore_))
          found_.push_back(glimpse);
      }
      level.glimpses = std::move(glimpses);
    };
    looks_.add(scene_, viewOf(whole_, level.scale, turns), {90 * turns}, kFaintScore, take);
  }
}

void Sweep::lookAcrossSeam(double scale) {
  const int reach = std::min(static_cast<int>(kSeamReach / scale), whole_.width / 2);
  const auto take = [this](const std::vector<Glimpse>& glimpses) {
    const auto seam = static_cast<float>(whole_.width);
    for (Glimpse glimpse : glimpses) {
      if (std::abs(glimpse.centre.x - seam) >= glimpse.width / 2) continue;
      found_.push_back(glimpse);
      glimpse.centre.x -= seam;
      found_.push_back(glimpse);
    }
  };
  looks_.add(scene_, viewOf({whole_.width - reach, 0, 2 * reach, whole_.height}, scale, 0), {0, false, true},
             leastScore_, take);
}

/// The faces so far that have this score.
RectIndex Sweep::settled(float leastScore) const {
  RectIndex index(whole_);
  for (const Glimpse& face : found_) {
    if (face.score < leastScore) continue;
    const Rect rect = rectOf(face);
    if (!index.find(rect, [&](const Rect& other) { return overlapOf(other, rect) > 0.8; })) index.add(rect);
  }
  return index;
}

/// One candidate for each place that is not `taken`. A far larger box says nothing about what lies in it.
std::vector<Candidate> Sweep::doubtful(const Level& level, const Doubt& doubt, RectIndex taken) const {
  std::vector<Candidate> places;
  for (const Candidate& place : level.glimpses) {
    if (place.score < doubt.score) break;
    const double side = sideOf(place) * level.scale;
    if (side < doubt.leastSide || side > doubt.mostSide || !contains(whole_, place.centre)) continue;
    const auto isAlike = [&](const Rect& other) {
      return static_cast<float>(std::max(other.width, other.height)) < 3 * sideOf(place);
    };
    if (taken.find({static_cast<int>(place.centre.x), static_cast<int>(place.centre.y), 1, 1}, isAlike))
      continue;
    places.push_back(place);
    taken.add(rectOf(place));
  }
  return places;
}

void Sweep::lookCloser(int turns) {
  const int upright = 90 * turns;
  if (zoom_ > 1) {
    const std::vector<Candidate> places = doubtful(levels_.front(), Doubt::tooSmall(), settled(0));
    for (const Rect& window : windowsAround(places, zoom_, kWindowBudget * whole_.width * whole_.height)) {
      // What the window's edge cuts is a part of something else.
      lookFor(viewOf(intersection(window, whole_), zoom_, turns), {upright}, leastScore_,
              grown(window, -kContext / 3));
    }
  }
  const RectIndex faces = settled(kStraightScore);
  for (const Level& level : levels_) {
    for (const Candidate& place : doubtful(level, Doubt::askew(), faces)) {
      // The network knows faces that lean by up to about 45 degrees.
      for (const int degrees : {upright - 40, upright + 40})
        lookFor(patchOf(place, kDoubtPatch, degrees), {degrees}, kTiltedScore, rectOf(place));
      if (&level == &levels_.front())
        lookFor(patchOf(place, kDoubtPatch, upright), {upright, true}, kLiftedScore, rectOf(place));
    }
  }
}

/// Also where there is a box already, as a turned face often gets a weak one that misses a part of it.
void Sweep::lookTurned() {
  // A picture with clearer upright faces is upright. But a face upside down can score well as it is.
  for (const Glimpse& face : found_) scoreOfTurn_ = std::max(scoreOfTurn_, face.score - 0.03F);
  const RectIndex faces = settled(kUprightScore);
  for (const Level& level : levels_) {
    for (const Candidate& place : doubtful(level, Doubt::askew(), faces)) {
      const auto take = [this, area = rectOf(place)](const std::vector<Glimpse>& glimpses) {
        for (const Glimpse& glimpse : glimpses) {
          if (!contains(area, glimpse.centre)) continue;
          found_.push_back(glimpse);
          if (glimpse.score > scoreOfTurn_)
            std::tie(scoreOfTurn_, turns_) = std::pair(glimpse.score, glimpse.manner.degrees / 90);
        }
      };
      for (const int degrees : {90, 180, 270})
        looks_.add(scene_, patchOf(place, kDoubtPatch, degrees), {degrees}, kTurnedScore, take);
    }
  }
}

}  // namespace chaoscrypt::detect
