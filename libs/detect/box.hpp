// What a detector finds, and what a file of labels holds.
#pragma once

#include <optional>
#include <string>

#include "chaoscrypt/region.hpp"

namespace chaoscrypt::detect {

struct Box {
  Rect rect;                    ///< In the picture as it is displayed.
  std::string label;            ///< Its class, such as "face"; or empty.
  std::optional<double> score;  ///< From 0 to 1. None for a box that a person drew.
  int number = 0;               ///< By which a person finds it on a contact sheet and in a file; or 0.
  bool hasMargin = false;       ///< It reaches well beyond what it hides, as a found face's does.
};

/// The whole pixels that a box with fractional edges touches. Throws BadArgument for a box without area, and
/// for an edge that is not finite or lies beyond any picture.
Rect roundedOutward(double left, double top, double right, double bottom);

/// The same for a box that a person or a tool has written, whose numbers must be pixels.
Rect givenBox(double left, double top, double right, double bottom);

/// With `margin` of its width added left and right, and as much of its height above and below.
Rect withMargin(const Rect& rect, double margin);
/// Of no size if they do not meet.
Rect intersection(const Rect& a, const Rect& b);
/// Intersection over union, from 0 to 1.
double overlapOf(const Rect& a, const Rect& b);

}  // namespace chaoscrypt::detect
