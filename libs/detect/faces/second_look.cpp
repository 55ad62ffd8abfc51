#include "detect/faces/second_look.hpp"

#include <array>

#include "detect/faces/rect_index.hpp"
#include "detect/faces/views.hpp"

namespace chaoscrypt::detect {
namespace {

/// Boxes that overlap by more are of one thing.
constexpr float kSameThing = 0.3F;
/// A sighting of this score is not looked at again. Its agreement is taken to be that of a clear face.
constexpr float kSureScore = 0.85F;
constexpr float kUsualOverlap = 0.8F;
/// A lower score in a second look counts as none.
constexpr float kLeastScore = 0.02F;
/// Things that agree so well are company for others.
constexpr float kCompanyAgreement = 0.25F;

struct Look {
  Patch patch;
  float weight;
};
constexpr Look kLooks[] = {{{96, 20, true}, 0.25F}, {{96, 32, false}, 0.25F}, {{96, 48, true}, 0.5F}};

/// The weights are from a logistic regression on half of each set that docs/performance.md names, scaled so
/// that the default threshold lies where one box in 14 is a labelled face. A doubtful box is more likely a
/// face among faces of its size. It is less likely one in a large picture, which has more places that
/// resemble one by chance.
double scoreOf(double agreement, double support, double company, double pixels, double side) {
  const double evidence = 0.53 + 4.4 * agreement + 0.2 * std::log(support) + 0.25 * std::log1p(company) -
                          0.11 * std::log(pixels) - 0.1 * std::log(side);
  return 1 / (1 + std::exp(-evidence));
}

int turnsOf(const Manner& manner) {
  return (manner.degrees + 45) / 90 % 4;
}

}  // namespace

void SecondLook::Suspect::vote(const Candidate& candidate) {
  const float weight = candidate.score * candidate.score;
  sum = {{sum.centre.x + weight * candidate.centre.x, sum.centre.y + weight * candidate.centre.y},
         sum.width + weight * candidate.width,
         sum.height + weight * candidate.height,
         sum.score + weight};
}

Candidate SecondLook::Suspect::mean() const {
  const float weight = sum.score;
  return {
      {sum.centre.x / weight, sum.centre.y / weight}, sum.width / weight, sum.height / weight, best.score};
}

void SecondLook::lookAt(std::vector<Sighting> sightings) {
  sortByScore(sightings);
  RectIndex index(whole_);
  for (const Sighting& sighting : sightings) {
    const Rect rect = rectOf(sighting);
    const auto same = index.findNumber(
        rect, [&](int number) { return overlapOf(suspects_[number].best, sighting) > kSameThing; });
    if (!same) {
      index.add(rect);
      suspects_.push_back({sighting});
    }
    Suspect& suspect = same ? suspects_[*same] : suspects_.back();
    suspect.support += sighting.score;
    if (sighting.expected) suspect.trusted = std::max(suspect.trusted, sighting.score);
    // Seen from another side, or without the part beyond a seam, its box lies elsewhere.
    const Manner& manner = suspect.best.manner;
    if (sighting.manner.degrees == manner.degrees && sighting.manner.wraps == manner.wraps)
      suspect.vote(sighting);
  }
  for (Suspect& suspect : suspects_) {
    if (suspect.best.score >= kSureScore) {
      suspect.agreement = kUsualOverlap * suspect.best.score;
    } else {
      lookAgain(suspect);
    }
  }
}

void SecondLook::lookAgain(Suspect& suspect) {
  // A view goes on only beyond the right edge.
  const auto width = static_cast<float>(whole_.width);
  const Manner& manner = suspect.best.manner;
  const float shift = manner.wraps && suspect.best.centre.x < width / 2 ? width : 0;
  Candidate place = suspect.best;
  place.centre.x += shift;
  for (const Look& look : kLooks) {
    const auto take = [&suspect, shift, weight = look.weight](std::vector<Sighting>& sightings) {
      for (Sighting& again : sightings) {
        again.centre.x -= shift;
        const float overlap = overlapOf(again, suspect.best);
        if (overlap <= kSameThing) continue;
        suspect.agreement += weight * again.score * overlap;
        suspect.vote(again);
        return;
      }
    };
    looks_.add(scene_, patchOf(place, look.patch, manner.degrees), manner, kLeastScore, take);
  }
}

std::vector<Sighting> SecondLook::judged() const {
  std::array<std::vector<float>, 4> sidesByTurn;
  for (const Suspect& suspect : suspects_) {
    if (suspect.agreement >= kCompanyAgreement)
      sidesByTurn[turnsOf(suspect.best.manner)].push_back(sideOf(suspect.mean()));
  }
  for (std::vector<float>& sides : sidesByTurn) std::sort(sides.begin(), sides.end());

  std::vector<Sighting> things;
  for (const Suspect& suspect : suspects_) {
    Sighting& thing = things.emplace_back(Sighting{suspect.mean(), suspect.best.manner});
    const std::vector<float>& sides = sidesByTurn[turnsOf(thing.manner)];
    const float side = sideOf(thing);
    const auto alike = std::upper_bound(sides.begin(), sides.end(), side * 2) -
                       std::lower_bound(sides.begin(), sides.end(), side / 2);
    const double company = static_cast<double>(alike) - (suspect.agreement >= kCompanyAgreement ? 1 : 0);
    const double pixels = static_cast<double>(whole_.width) * whole_.height;
    thing.score =
        std::max(suspect.trusted,
                 static_cast<float>(scoreOf(suspect.agreement, suspect.support, company, pixels, side)));
  }
  return things;
}

}  // namespace chaoscrypt::detect
