// Smooths the place and size of one track's box, which a detector gives a little differently in each frame.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "detect/box.hpp"

namespace chaoscrypt::detect {

class Steadier {
 public:
  /// It asks for the frames that lie so far before and after the present one.
  static constexpr int kBack = 3;
  static constexpr int kAhead = 2 * kBack + 2;
  /// Where the thing is so many frames from now; none where that is not known.
  using Path = std::function<std::optional<Rect>(int)>;

  /// Takes the frames in order. The result holds `box`, which is at path(0), and has at least its margin.
  Box next(Box box, const Path& path);
  /// After a frame without a box.
  void reset() { last_.reset(); }

 private:
  struct State {
    std::array<double, 2> halves;  ///< Of the width and the height.
    Rect rect;
    double margin;
  };
  std::optional<State> last_;
};

}  // namespace chaoscrypt::detect
