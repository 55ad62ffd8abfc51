#include "detect/faces/second_look.hpp"

#include <array>

#include "detect/faces/rect_index.hpp"
#include "detect/faces/views.hpp"

namespace chaoscrypt::detect {
namespace {

/// Boxes that overlap by more are of one thing.
constexpr float kSameThing = 0.3F;
/// A glimpse of this score is not looked at again. Its agreement is taken to be that of a clear face.
constexpr float kSureScore = 0.85F;
constexpr float kUsualOverlap = 0.8F;
/// A lower score in a second look counts as none.
constexpr float kLeastScore = 0.02F;
constexpr float kFirmAgreement = 0.4F;

struct Look {
  Patch patch;
  float weight;
};
constexpr Look kLooks[] = {{{96, 20, true}, 0.25F}, {{96, 32, false}, 0.25F}, {{96, 48, true}, 0.5F}};

/// A face that is blurred, dark or half covered. Clear ones say nothing about a doubtful box beside them.
bool isHardFace(float agreement) {
  return agreement >= 0.25F && agreement < 0.67F;
}

/// A doubtful box is more likely a face in the company of hard faces of its size. It is less likely one if
/// the picture has many places of that size, of which some resemble a face by chance. And a real face scores
/// less when it is tiny.
///
/// The weights are from a logistic regression on the pictures that docs/performance.md names. They are scaled
/// so that the default threshold lies where one box in 17 is a labelled face.
double scoreOf(double agreement, double support, double company, double pixels, double side) {
  // Leaves and ornaments give about one such thing in a megapixel.
  const double beyondChance = std::max(company - pixels / 1e6, 0.0);
  const double places = std::clamp(pixels / (side * side), 30.0, 30000.0);
  const double evidence = 0.66 + 4.1 * agreement + 0.15 * std::log(support) +
                          0.46 * std::log1p(beyondChance) - 0.21 * std::log(places) -
                          0.26 * std::log(std::min(side, 48.0));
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

void SecondLook::lookAt(std::vector<Glimpse> glimpses) {
  sortByScore(glimpses);
  RectIndex index(whole_);
  for (const Glimpse& glimpse : glimpses) {
    const Rect rect = rectOf(glimpse);
    const auto same = index.findNumber(
        rect, [&](int number) { return overlapOf(suspects_[number].best, glimpse) > kSameThing; });
    if (!same) {
      index.add(rect);
      suspects_.push_back({glimpse});
    }
    Suspect& suspect = same ? suspects_[*same] : suspects_.back();
    suspect.support += glimpse.score;
    if (glimpse.expected) suspect.trusted = std::max(suspect.trusted, glimpse.score);
    // Seen from another side, or without the part beyond a seam, its box lies elsewhere.
    const Manner& manner = suspect.best.manner;
    if (glimpse.manner.degrees == manner.degrees && glimpse.manner.wraps == manner.wraps)
      suspect.vote(glimpse);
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
    const auto take = [&suspect, shift, weight = look.weight](std::vector<Glimpse>& glimpses) {
      for (Glimpse& again : glimpses) {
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

std::vector<Verdict> SecondLook::verdicts() const {
  std::array<std::vector<float>, 4> sidesByTurn;
  for (const Suspect& suspect : suspects_) {
    if (isHardFace(suspect.agreement))
      sidesByTurn[turnsOf(suspect.best.manner)].push_back(sideOf(suspect.mean()));
  }
  for (std::vector<float>& sides : sidesByTurn) std::sort(sides.begin(), sides.end());

  std::vector<Verdict> all;
  for (const Suspect& suspect : suspects_) {
    Candidate box = suspect.mean();
    const std::vector<float>& sides = sidesByTurn[turnsOf(suspect.best.manner)];
    const float side = sideOf(box);
    const auto alike = std::upper_bound(sides.begin(), sides.end(), side * 2) -
                       std::lower_bound(sides.begin(), sides.end(), side / 2);
    const double company = static_cast<double>(alike) - (isHardFace(suspect.agreement) ? 1 : 0);
    const double pixels = static_cast<double>(whole_.width) * whole_.height;
    const double score = scoreOf(suspect.agreement, suspect.support, company, pixels, side);
    box.score = std::max(suspect.trusted, static_cast<float>(score));
    all.push_back({box, suspect.best.manner, suspect.agreement >= kFirmAgreement});
  }
  std::stable_sort(all.begin(), all.end(),
                   [](const Verdict& a, const Verdict& b) { return a.box.score > b.box.score; });
  return all;
}

}  // namespace chaoscrypt::detect
