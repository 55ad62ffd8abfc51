#include "mandelbrot/tour.hpp"

#include <algorithm>
#include <cmath>

namespace chaoscrypt::mandelbrot {

int Stop::iterationsAt(double zoom) const {
  constexpr int kLeast = 1000;
  const double depth = std::log(std::max(zoom, 1.0)) / std::log(kMostZoom);
  return kLeast + static_cast<int>(depth * (deepestIterations - kLeast));
}

Tour::Tour(View shape, TourPlan plan)
    : shape_(std::move(shape)),
      plan_(std::move(plan)),
      deepest_(
          plan_.deepest.value_or(deepestZoom(shape_, shape_.precision.value_or(Precision::Perturbation)))),
      steps_(std::max(std::llround(std::ceil(std::log(deepest_) / std::log(plan_.zoomStep) - 1e-9)), 1LL)) {}

std::int64_t Tour::length() const {
  return 2 * steps_ * static_cast<std::int64_t>(plan_.stops.size());
}

const Stop& Tour::stopAt(std::int64_t frame) const {
  return plan_.stops[frame % length() / (2 * steps_)];
}

int Tour::iterationsAt(std::int64_t frame, double zoom) const {
  return plan_.iterations.value_or(stopAt(frame).iterationsAt(zoom));
}

View Tour::viewAt(std::int64_t frame) const {
  const std::int64_t stepsIn = steps_ - std::abs(frame % (2 * steps_) - steps_);
  View view = shape_;
  view.center = stopAt(frame).center;
  view.zoom = std::pow(deepest_, static_cast<double>(stepsIn) / static_cast<double>(steps_));
  view.iterations = iterationsAt(frame, view.zoom);
  return view;
}

View dragged(View view, double right, double down) {
  view.center = view.center.movedBy({-right * view.pixelSize(), down * view.pixelSize()}, view.zoom);
  return view;
}

View zoomedAt(View view, double factor, double x, double y) {
  const double before = view.pixelSize();
  view.zoom = std::clamp(view.zoom * factor, kLeastZoom, kMostZoom);
  const double shrunk = before - view.pixelSize();
  view.center = view.center.movedBy(
      {(x + 0.5 - view.width / 2.0) * shrunk, (view.height / 2.0 - y - 0.5) * shrunk}, view.zoom);
  return view;
}

}  // namespace chaoscrypt::mandelbrot
