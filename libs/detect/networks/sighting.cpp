#include "detect/networks/sighting.hpp"

#include <algorithm>

namespace chaoscrypt::detect::networks {

std::vector<Sighting> merged(std::vector<Sighting> sightings) {
  std::stable_sort(sightings.begin(), sightings.end(),
                   [](const Sighting& a, const Sighting& b) { return a.score > b.score; });
  // Others are compared with the first sighting, so that a thing does not creep along a crowd.
  std::vector<Sighting> firsts;
  std::vector<Sighting> things;
  for (const Sighting& next : sightings) {
    const auto isPartOf = [](const Sighting& a, const Sighting& b) {
      return a.partial && shareWithin(a.rect, b.rect) > 0.8;
    };
    const auto same = std::find_if(firsts.begin(), firsts.end(), [&](const Sighting& first) {
      return first.kind == next.kind &&
             (overlapOf(first.rect, next.rect) > 0.5 || isPartOf(next, first) || isPartOf(first, next));
    });
    if (same == firsts.end()) {
      firsts.push_back(next);
      things.push_back(next);
    } else if (Sighting& thing = things[same - firsts.begin()];
               same->partial || next.score > thing.score / 2) {
      thing.rect = hull(thing.rect, next.rect);
      if (isPartOf(*same, next)) *same = next;
    }
  }
  return things;
}

Tuning Tuning::with(const FindSettings& settings) const {
  const Tuning tuning{settings.threshold.value_or(threshold), settings.margin.value_or(margin)};
  if (!(tuning.threshold >= 0.05 && tuning.threshold <= 1))
    throw Error(ErrorCode::BadArgument, "the threshold must be from 0.05 to 1.");
  if (!(tuning.margin >= 0 && tuning.margin <= kMostMargin))
    throw Error(ErrorCode::BadArgument, "the margin must be from 0 to 4 times a thing's size.");
  return tuning;
}

std::vector<Box> boxesOf(std::vector<Sighting> sightings, const std::vector<std::string>& labels,
                         double margin) {
  std::vector<Box> boxes;
  for (const Sighting& thing : merged(std::move(sightings))) {
    boxes.push_back({thing.rect, labels[thing.kind], thing.score});
    boxes.back().margin = margin;
  }
  return boxes;
}

void reportProgress(const FindSettings& settings, double share) {
  if (settings.progress) settings.progress(share);
}

}  // namespace chaoscrypt::detect::networks
