// What a network saw in one view, and how the views' sightings become boxes.
#pragma once

#include <string>
#include <vector>

#include "detect/finder.hpp"

namespace chaoscrypt::detect::networks {

struct Sighting {
  Rect rect;
  double score = 0;
  std::size_t kind = 0;  ///< Its class.
  /// It may be a part of something larger, as where the edge of a view cuts it.
  bool partial = false;
};

/// One sighting for each thing, the best first. It grows over the others of its thing that score nearly as
/// well.
std::vector<Sighting> merged(std::vector<Sighting> sightings);

/// A finder's threshold and margin.
struct Tuning {
  double threshold;
  double margin;

  /// With those that the settings name instead. Throws BadArgument for one out of range.
  Tuning with(const FindSettings& settings) const;
};

/// Merged, and labelled by their kind.
std::vector<Box> boxesOf(std::vector<Sighting> sightings, const std::vector<std::string>& labels,
                         double margin);

void reportProgress(const FindSettings& settings, double share);

}  // namespace chaoscrypt::detect::networks
