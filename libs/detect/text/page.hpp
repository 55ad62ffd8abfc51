// Prepares a picture for Tesseract, which wants level, dark letters about 30 pixels high on a white ground.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "chaoscrypt/region.hpp"

struct Pix;

namespace chaoscrypt::detect {

/// A gray version of a picture, and the way back to the picture's pixels.
class Page {
 public:
  /// Tesseract counts pixels in 16 bits.
  static constexpr int kMostSide = 32000;

  explicit Page(ConstImageView picture);
  /// Whatever differs in any colour from its near surroundings is black, however pale, and they are white.
  static Page inked(ConstImageView picture);

  Pix* pixels() const { return pixels_.get(); }
  int width() const;
  int height() const;

  Page scaled(double scale) const;
  /// Smoothed as far as its noise asks. A clean page stays as it is.
  Page denoised() const;
  /// Smoothed until it has no more marks than a page of small print. Tesseract takes many minutes over the
  /// grain of a scan, or over gravel.
  Page withoutGrain() const;
  /// Whatever differs from its surroundings is dark, and they are white: in a shadow, or on a dark panel.
  Page flattened() const;
  /// In radians: how far the lines of a flattened page are to be turned. 0 if they are level.
  double tilt() const;
  Page turned(double angle) const;
  /// Clockwise.
  Page turnedByQuarters(int quarters) const;
  /// With these rectangles white. The page is neither scaled nor turned.
  Page without(const std::vector<Rect>& rects) const;

  /// The pixels of the picture that hold these of the page.
  Rect inPicture(const Rect& rect) const;

 private:
  /// `weights` are of blue, green and red, in 256ths.
  Page(const Image& bgr, const std::array<int, 3>& weights);

  Page with(Pix* pixels) const;
  /// How far each pixel is from the median of a window around it, beyond what noise alone can reach.
  Page contrast(int window, int shrinking) const;
  Page smoothed(int radius) const;

  std::shared_ptr<Pix> pixels_;
  // The page is the picture, scaled and then turned about its centre.
  double pictureWidth_;
  double pictureHeight_;
  double scale_ = 1;
  double angle_ = 0;
};

}  // namespace chaoscrypt::detect
