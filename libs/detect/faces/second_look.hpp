// Tells faces from the other things that a sweep has found.
//
// A face is found again in the same place when it is shown at other sizes, and mirrored. Leaves, stones and
// screws seldom are.
#pragma once

#include "detect/faces/looks.hpp"

namespace chaoscrypt::detect {

/// A thing, with the mean of its boxes and the score that all looks give it.
struct Verdict {
  Candidate box;
  Manner manner;
  bool firm;  ///< It looks like a face by itself, whatever else the picture shows.
};

/// Of one scene.
class SecondLook {
 public:
  SecondLook(Looks& looks, int scene, const Rect& whole) : looks_(looks), scene_(scene), whole_(whole) {}

  /// Joins the glimpses of each thing, and asks for the looks at it.
  void lookAt(std::vector<Glimpse> glimpses);

  /// After those have run. The best comes first.
  std::vector<Verdict> verdicts() const;

 private:
  struct Suspect {
    /// Makes it count in the mean box.
    void vote(const Candidate& candidate);
    Candidate mean() const;

    Glimpse best;
    float support = 0;    ///< The sum of the scores of its glimpses.
    float agreement = 0;  ///< The second looks' mean of score times overlap.
    float trusted = 0;    ///< The best score of an expected glimpse, which needs no further evidence.
    Candidate sum{};      ///< Of the boxes times their weights. Its score is the sum of those.
  };

  void lookAgain(Suspect& suspect);

  Looks& looks_;
  int scene_;
  Rect whole_;
  std::vector<Suspect> suspects_;
};

}  // namespace chaoscrypt::detect
