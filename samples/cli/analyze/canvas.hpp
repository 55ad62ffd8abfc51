#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "chaoscrypt/image.hpp"
#include "chaoscrypt/region.hpp"

namespace chaoscrypt::cli {

using Colour = std::array<std::uint8_t, 3>;

/// A white RGB image to draw on. What falls outside it is dropped.
class Canvas {
 public:
  Canvas(int width, int height);

  /// `opacity` is from 0 to 255.
  void fill(const Rect& rect, const Colour& colour, int opacity = 255);
  /// One line of UTF-8, whose top is at `y`. `anchor` of its width, from 0 to 1, lies left of `x`. Returns
  /// the width.
  int write(const std::string& text, int x, int y, double anchor, const Colour& colour,
            const char* font = "sans 12");

  ConstImageView view() const { return image_.view(); }

 private:
  Image image_;
};

}  // namespace chaoscrypt::cli
