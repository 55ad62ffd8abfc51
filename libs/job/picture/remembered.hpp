// What an editor remembers of the boxes that it has selected, since a selection is only pixels.
#pragma once

#include "detect/box.hpp"
#include "job/picture/open.hpp"

namespace chaoscrypt::job {

/// What a selection was made of. The user may have changed it since, in any way.
struct Remembered {
  /// Empty if nothing is known, or if all was covered.
  static Remembered of(const Restored& restored);
  /// None of a picture's bytes are in it, but it tells where things are.
  Bytes encode() const;
  static Remembered parse(const Bytes& encoded);

  /// A new box takes the place and the number of one that it is much like.
  void add(const std::vector<detect::Box>& found);
  /// For a picture that shows `window` of this one.
  Remembered reframed(const Rect& window) const;

  std::vector<detect::Box> boxes;
  /// What a decrypted file had covered. That has grown once, and does not grow again. Even when it is empty,
  /// it has the picture's size.
  Region covered;
};

/// The pixels that select these boxes, with their margins.
Region regionOfBoxes(const std::vector<detect::Box>& boxes, int width, int height);

}  // namespace chaoscrypt::job
