#pragma once

#include <string>
#include <string_view>

#include "chaoscrypt/region.hpp"

namespace chaoscrypt {

/// Reads "X,Y,W,H" or "WxH+X+Y", in whole pixels. Spaces may stand between the parts, and X and Y may be
/// negative. Throws BadArgument for other text, and for a rectangle without pixels.
Rect parseRect(std::string_view text);

/// "X,Y,W,H".
std::string rectText(const Rect& rect);
/// "WxH".
std::string sidesText(int width, int height);

}  // namespace chaoscrypt
