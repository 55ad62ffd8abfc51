#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "mandelbrot/frame.hpp"

namespace chaoscrypt::mandelbrot {

/// A point of the plane, to about 340 decimal places.
class Center {
 public:
  /// Two decimal numbers, such as "-0.75" or "1.5e-200", each at most 1000 in size. Throws BadArgument.
  Center(std::string re, std::string im);
  /// From "RE,IM".
  static Center parse(const std::string& text);

  const std::string& re() const { return re_; }
  const std::string& im() const { return im_; }
  Complex<double> rounded() const { return rounded_; }
  /// The sum, with the places that a view of `zoom` needs. It stops at the edge of the range.
  Center movedBy(Complex<double> offset, double zoom) const;

  bool operator==(const Center& other) const { return re_ == other.re_ && im_ == other.im_; }

 private:
  std::string re_;
  std::string im_;
  Complex<double> rounded_{};
};

/// A centre's orbit, worked out in full precision and then rounded to doubles.
class ReferenceOrbit {
 public:
  explicit ReferenceOrbit(Center center);
  ~ReferenceOrbit();

  const Center& center() const { return center_; }
  /// From z = 0 to the escape, or to at least `iterations`. It goes on from the last call's end.
  const std::vector<Complex<double>>& reach(std::uint32_t iterations);

 private:
  struct State;
  Center center_;
  std::unique_ptr<State> state_;
  std::vector<Complex<double>> points_;
};

}  // namespace chaoscrypt::mandelbrot
