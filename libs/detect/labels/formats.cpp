// What the formats' readers share.
#include "detect/labels/formats.hpp"

#include <cmath>
#include <filesystem>

#include "chaoscrypt/digest.hpp"
#include "chaoscrypt/limits.hpp"

namespace chaoscrypt::detect {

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
