// What a detector finds, and what a file of labels holds.
#pragma once

#include <optional>
#include <string>

#include "chaoscrypt/region.hpp"

namespace chaoscrypt::detect {

enum class Shape { Rectangle, Oval };

struct Box {
  Rect rect;                    ///< The thing itself, in the picture as it is displayed.
  std::string label;            ///< Its class, such as "face"; or empty.
  std::optional<double> score;  ///< From 0 to 1. None for a box that a person drew.
  int number = 0;               ///< By which a person finds it on a contact sheet and in a file; or 0.
  double margin = 0;            ///< What is hidden with it on each side, as a share of its size.
  Shape shape = Shape::Rectangle;
  bool kept = false;  ///< It stays visible.
};

inline constexpr double kMostMargin = 4;

/// The rectangle or the bounds of the oval that covers a box with its margin. It can reach outside the
/// picture.
Rect outlineOf(const Box& box);

/// The whole pixels that a box with fractional edges touches. Throws BadArgument for a box without area, and
/// for an edge that is not finite or lies beyond any picture.
Rect roundedOutward(double left, double top, double right, double bottom);

/// The same for a box that a person or a tool has written, whose numbers must be pixels.
Rect givenBox(double left, double top, double right, double bottom);

/// With `margin` of its width added left and right, and as much of its height above and below.
Rect withMargin(const Rect& rect, double margin);
/// Of no size if they do not meet.
Rect intersection(const Rect& a, const Rect& b);
double areaOf(const Rect& rect);
/// The share of `part` that lies in `whole`.
double shareWithin(const Rect& part, const Rect& whole);
/// Intersection over union, from 0 to 1.
double overlapOf(const Rect& a, const Rect& b);

}  // namespace chaoscrypt::detect
