#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "mandelbrot/center.hpp"
#include "mandelbrot/frame.hpp"

namespace chaoscrypt::mandelbrot {

inline constexpr double kLeastZoom = 1e-3;
/// Beyond it, the distance between two samples would leave the normal doubles.
inline constexpr double kMostZoom = 1e300;
inline constexpr int kMostSide = 32768;
inline constexpr int kMostSupersampling = 8;
inline constexpr int kMostIterations = 100'000'000;

struct View {
  Center center{"-0.6", "0"};
  double zoom = 1.6;  ///< The half-height is 2 / zoom.
  int width = 1280;
  int height = 720;
  int iterations = 1000;
  int supersampling = 1;               ///< Samples along each side of a pixel.
  std::optional<Precision> precision;  ///< None chooses by depth.

  double pixelSize() const { return 4 / zoom / height; }
};

const char* nameOf(Precision precision);
/// The last zoom at which `precision` tells the samples of a view of this size well apart.
double deepestZoom(const View& view, Precision precision);
Precision precisionOf(const View& view);

/// Turns views into frames. It keeps the last reference orbit, which a zoom uses again and again.
class Framer {
 public:
  /// The frame's orbit is in host memory, until the next call. Throws BadArgument for a view out of range.
  Frame frameOf(const View& view);

 private:
  std::unique_ptr<ReferenceOrbit> reference_;
};

}  // namespace chaoscrypt::mandelbrot
