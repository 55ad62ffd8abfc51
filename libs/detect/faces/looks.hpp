// Gathers the views that the searches of a batch ask for, so that they go through the network together.
#pragma once

#include <functional>

#include "detect/faces/backend.hpp"

namespace chaoscrypt::detect {

/// How a place is shown to the network.
struct Manner {
  int degrees = 0;      ///< A face that leans so far clockwise stands upright.
  bool lifted = false;  ///< Shadows are made lighter.
  bool wraps = false;   ///< The picture's left edge follows its right one.
};

/// A candidate in the picture's pixels.
struct Glimpse : Candidate {
  Manner manner;
  bool expected = false;  ///< A face of about its size was there a moment ago.
};

/// The order is the same whichever thread or back end was first.
void sortByScore(std::vector<Glimpse>& glimpses);

class Looks {
 public:
  /// Gets what a view shows, the best first.
  using Taker = std::function<void(std::vector<Glimpse>&)>;

  /// `view` is turned as `manner` says.
  void add(int scene, View view, const Manner& manner, float leastScore, Taker take);

  /// Runs all that was added since the last time.
  void run(Pyramid& pyramid);

 private:
  std::vector<View> views_;
  std::vector<std::pair<Manner, Taker>> takers_;
};

}  // namespace chaoscrypt::detect
