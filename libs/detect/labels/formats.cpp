// What the formats' readers share.
#include "detect/labels/formats.hpp"

#include <charconv>
#include <cmath>
#include <filesystem>

#include "chaoscrypt/digest.hpp"
#include "chaoscrypt/limits.hpp"

namespace chaoscrypt::detect {

double numberFrom(const std::string& text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc() && end == text.data() + text.size() && std::isfinite(number)) return number;
  throw Error(ErrorCode::BadArgument, "'" + text.substr(0, 40) + "' is not a number, such as 12 or 0.25.");
}

int sideFrom(double number) {
  if (number >= 0 && number <= limits::kSide && number == std::floor(number)) return static_cast<int>(number);
  throw Error(ErrorCode::BadArgument, "a picture's width and height must be whole numbers of pixels.");
}

std::string digestOfPicture(const std::string& path) {
  std::error_code ignored;
  return path != "-" && std::filesystem::is_regular_file(path, ignored)
             ? sha256Text(InputFile(path).contents())
             : "";
}

}  // namespace chaoscrypt::detect
