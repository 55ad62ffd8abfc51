#include "detect/faces/looks.hpp"

#include <tuple>

#include "detect/faces/views.hpp"

namespace chaoscrypt::detect {
namespace {

/// Lifts deep shadows, and leaves white as it is.
constexpr float kLiftingGamma = 0.5F;

/// Other weights than the usual ones can give any number.
bool isPossible(const Candidate& candidate, const View& view) {
  constexpr int kLargest = 4096;
  return candidate.width > 1 && candidate.width < kLargest && candidate.height > 1 &&
         candidate.height < kLargest &&
         contains(grown({0, 0, view.width, view.height}, kLargest), candidate.centre);
}

}  // namespace

void sortByScore(std::vector<Glimpse>& glimpses) {
  std::sort(glimpses.begin(), glimpses.end(), [](const Glimpse& a, const Glimpse& b) {
    return std::tie(b.score, a.centre.y, a.centre.x) < std::tie(a.score, b.centre.y, b.centre.x);
  });
}

void Looks::add(int scene, View view, const Manner& manner, float leastScore, Taker take) {
  view.scene = scene;
  view.leastScore = leastScore;
  view.gamma = manner.lifted ? kLiftingGamma : 1;
  view.wraps = manner.wraps;
  views_.push_back(view);
  takers_.emplace_back(manner, std::move(take));
}

void Looks::run(Pyramid& pyramid) {
  if (views_.empty()) return;
  std::vector<std::vector<Candidate>> results = pyramid.run(views_);
  for (std::size_t i = 0; i < views_.size(); ++i) {
    std::vector<Candidate>& candidates = results[i];
    const auto isWild = [&](const Candidate& candidate) { return !isPossible(candidate, views_[i]); };
    candidates.erase(std::remove_if(candidates.begin(), candidates.end(), isWild), candidates.end());
    moveIntoPicture(candidates, views_[i]);
    const auto& [manner, take] = takers_[i];
    std::vector<Glimpse> glimpses;
    glimpses.reserve(candidates.size());
    for (const Candidate& candidate : candidates) glimpses.push_back({candidate, manner});
    sortByScore(glimpses);
    take(glimpses);
  }
  views_.clear();
  takers_.clear();
}

}  // namespace chaoscrypt::detect
