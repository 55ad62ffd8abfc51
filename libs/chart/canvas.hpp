// A picture to draw charts on.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "chaoscrypt/image.hpp"
#include "chaoscrypt/region.hpp"

namespace chaoscrypt::chart {

using Colour = std::array<std::uint8_t, 3>;
inline constexpr Colour kInk{40, 40, 40};

struct Point {
  Point(double atX, double atY) : x(atX), y(atY) {}
  double x;
  double y;
};

/// White at first. What falls outside it is dropped.
class Canvas {
 public:
  Canvas(int width, int height);

  /// `opacity` is from 0 to 255.
  void fill(const Rect& rect, const Colour& colour, int opacity = 255);
  /// `bgr` has 8-bit BGR pixels.
  void paste(ConstImageView bgr, int x, int y);
  /// A line with round ends through these pixels. One point makes a dot.
  void stroke(const std::vector<Point>& points, const Colour& colour, double width);
  /// One line of UTF-8, whose top is at `y`. `anchor` of its width, from 0 to 1, lies left of `x`. Returns
  /// the width.
  int write(const std::string& text, int x, int y, double anchor, const Colour& colour = kInk,
            const char* font = "sans 12px");
  int widthOf(const std::string& text) { return write(text, 0, -100, 0); }

  /// As 8-bit RGB.
  Image image() const;
  /// As a file's bytes.
  std::string png() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace chaoscrypt::chart
