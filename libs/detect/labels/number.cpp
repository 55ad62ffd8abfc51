// Apart from formats.cpp, which the web page compiles with a library that has no from_chars for fractions.
#include <charconv>
#include <cmath>

#include "detect/labels/formats.hpp"

namespace chaoscrypt::detect {

double numberFrom(const std::string& text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc() && end == text.data() + text.size() && std::isfinite(number)) return number;
  throw Error(ErrorCode::BadArgument, "'" + text.substr(0, 40) + "' is not a number, such as 12 or 0.25.");
}

}  // namespace chaoscrypt::detect
