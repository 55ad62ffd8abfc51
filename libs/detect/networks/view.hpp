// The parts of a picture that a network is shown, and how they become its input.
#pragma once

#include <cstdint>
#include <vector>

#include "chaoscrypt/region.hpp"
#include "detect/networks/runtime.hpp"

namespace chaoscrypt::detect::networks {

/// Overlapping rectangles that cover a picture, of about `side` pixels each way.
std::vector<Rect> tilesOf(const ImageInfo& picture, int side);

/// The whole picture, and then ever smaller tiles until their side is at most `finest`.
std::vector<Rect> pyramidOf(const ImageInfo& picture, int finest);

enum class Colours : std::uint8_t {
  Bgr,
  Rgb,
  /// Gray from black to white, whatever the light. A network then copes with night and with coloured lamps.
  Stretched,
};

/// A rectangle of a picture, scaled into the top left of a network's input.
struct View {
  Rect rect;
  int width;
  int height;

  /// With the same proportions, and as large as fits.
  static View fitted(const Rect& rect, int mostWidth, int mostHeight);
  /// The picture's pixels within the view's `rect` that these of the input touch; of no size if there are
  /// none.
  Rect inPicture(double left, double top, double right, double bottom) const;
};

/// How a network wants its pixels.
struct Input {
  int width;
  int height;
  Colours colours;
  float gain;  ///< For values from 0 to 255, before `offset` is added.
  float offset;
};

/// 1 x 3 x height x width, from an 8-bit BGR picture. What the view leaves over is gray.
Tensor inputFor(ConstImageView bgr, const View& view, const Input& input);

}  // namespace chaoscrypt::detect::networks
