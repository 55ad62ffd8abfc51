#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "mandelbrot/view.hpp"

namespace chaoscrypt::mandelbrot {

/// A centre to zoom in on.
struct Stop {
  Center center;
  int deepestIterations;  ///< What a view of it needs at kMostZoom.

  /// From 1000 at zoom 1, in step with the depth.
  int iterationsAt(double zoom) const;
};

/// Three centres that show detail all the way to kMostZoom.
std::vector<Stop> builtInStops();

struct TourPlan {
  std::vector<Stop> stops = builtInStops();
  double zoomStep = 1.1;          ///< The most that the zoom changes by from frame to frame. Above 1.
  std::optional<double> deepest;  ///< Above 1. None is the limit of the view's precision.
  std::optional<int> iterations;  ///< None suits each frame's depth.
};

/// Zooms from 1 to the deepest zoom and out again, at each stop in turn.
class Tour {
 public:
  /// `shape` gives the size, supersampling and precision of every view.
  Tour(View shape, TourPlan plan);

  /// The frames of one round. Later ones repeat it.
  std::int64_t length() const;
  View viewAt(std::int64_t frame) const;
  /// The iteration limit for a view that the user took elsewhere from `frame`.
  int iterationsAt(std::int64_t frame, double zoom) const;

 private:
  const Stop& stopAt(std::int64_t frame) const;

  View shape_;
  TourPlan plan_;
  double deepest_;
  std::int64_t steps_;  // One way.
};

/// The view after its picture is dragged by some pixels.
View dragged(View view, double right, double down);
/// The view `factor` times deeper, with the same point under pixel (x, y).
View zoomedAt(View view, double factor, double x, double y);

}  // namespace chaoscrypt::mandelbrot
