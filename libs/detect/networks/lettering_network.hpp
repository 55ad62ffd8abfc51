// PP-OCR's detector, which marks the middle of each line of lettering.
#pragma once

#include "detect/networks/sighting.hpp"
#include "detect/networks/view.hpp"

namespace chaoscrypt::detect::networks {

class LetteringNetwork {
 public:
  LetteringNetwork();

  /// The lines in a rectangle of an 8-bit BGR picture that is scaled by about `scale`. It sees letters from
  /// about 8 pixels high, and its time goes with the scaled area.
  std::vector<Sighting> look(ConstImageView bgr, const Rect& rect, double scale, Colours colours,
                             double threshold) const;

 private:
  std::unique_ptr<Session> session_;
};

}  // namespace chaoscrypt::detect::networks
