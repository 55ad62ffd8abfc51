#include "mandelbrot/view.hpp"

#include <algorithm>
#include <sstream>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt::mandelbrot {
namespace {

void requireWithin(const char* name, double value, double least, double most) {
  if (value >= least && value <= most) return;
  std::ostringstream message;
  message << "a view's " << name << " must be from " << least << " to " << most << ", not " << value << ".";
  throw Error(ErrorCode::BadArgument, message.str());
}

}  // namespace

const char* nameOf(Precision precision) {
  if (precision == Precision::Perturbation) return "perturbation";
  return precision == Precision::Float ? "float" : "double";
}

double deepestZoom(const View& view, Precision precision) {
  if (precision == Precision::Perturbation) return kMostZoom;
  // Samples lie 256 units in the last place of 1 apart, or more, which leaves room for rounding in the orbit.
  const double leastStep = precision == Precision::Float ? 0x1p-15 : 0x1p-44;
  return 4 / leastStep / view.height / view.supersampling;
}

Precision precisionOf(const View& view) {
  if (view.precision) return *view.precision;
  if (view.zoom <= deepestZoom(view, Precision::Float)) return Precision::Float;
  return view.zoom <= deepestZoom(view, Precision::Double) ? Precision::Double : Precision::Perturbation;
}

Frame Framer::frameOf(const View& view) {
  requireWithin("zoom", view.zoom, kLeastZoom, kMostZoom);
  requireWithin("width", view.width, 1, kMostSide);
  requireWithin("height", view.height, 1, kMostSide);
  requireWithin("iterations", view.iterations, 1, kMostIterations);
  requireWithin("supersampling", view.supersampling, 1, kMostSupersampling);

  Frame frame;
  frame.precision = precisionOf(view);
  frame.halfStep = view.pixelSize() / (2 * view.supersampling);
  frame.columns = view.width * view.supersampling;
  frame.rows = view.height * view.supersampling;
  frame.limit = view.iterations;
  if (frame.precision != Precision::Perturbation) {
    frame.center = view.center.rounded();
    return frame;
  }
  if (!reference_ || !(reference_->center() == view.center)) {
    reference_ = std::make_unique<ReferenceOrbit>(view.center);
  }
  const std::vector<Complex<double>>& orbit = reference_->reach(frame.limit);
  frame.orbit = orbit.data();
  frame.orbitEnd = std::min<std::size_t>(orbit.size() - 1, frame.limit);
  return frame;
}

}  // namespace chaoscrypt::mandelbrot
