// Decides at which scales and places the network looks for anything like a face.
//
// A pass over the whole picture at twice its size would take three quarters of the time, and one for each
// right angle as long again. But the faces that only such passes find leave a faint score in the plain one,
// so only those places are enlarged and turned.
#pragma once

#include "detect/faces/looks.hpp"
#include "detect/faces/rect_index.hpp"

namespace chaoscrypt::detect {

/// Of one scene. Its steps come in this order, and the looks are run after each.
class Sweep {
 public:
  /// `zoom` is the largest scale, or 0 for no pass over the whole picture.
  Sweep(Looks& looks, int scene, const Rect& whole, double zoom, float leastScore)
      : looks_(looks), scene_(scene), whole_(whole), zoom_(zoom), leastScore_(leastScore) {}

  void lookEverywhere(const std::vector<Rect>& expected);
  void lookAtDoubts();
  // If the whole picture seems to be turned, not all of its faces have left a score.
  void lookEverywhereTurned();
  void lookAtTurnedDoubts();

  const std::vector<Glimpse>& found() const { return found_; }

 private:
  /// A pass over the whole picture.
  struct Level {
    double scale;
    std::vector<Glimpse> glimpses;  ///< Faint ones too, the best first.
  };
  struct Doubt;

  void lookFor(const View& view, const Manner& manner, float leastScore, const Rect& area);
  void lookNear(const Rect& expected);
  void lookAtLevels(int turns);
  void lookAcrossSeam(double scale);
  void lookCloser(int turns);
  void lookTurned();
  RectIndex settled(float leastScore) const;
  std::vector<Candidate> doubtful(const Level& level, const Doubt& doubt, RectIndex taken) const;

  Looks& looks_;
  int scene_;
  Rect whole_;
  double zoom_;
  float leastScore_;
  std::vector<Level> levels_;  ///< From fine to coarse.
  std::vector<Glimpse> found_;
  int turns_ = 0;  ///< The right angles by which the clearest faces are turned.
  float scoreOfTurn_ = 0;
};

}  // namespace chaoscrypt::detect
