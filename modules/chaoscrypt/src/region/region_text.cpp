#include "chaoscrypt/region_text.hpp"

#include <algorithm>
#include <charconv>

#include "chaoscrypt/error.hpp"
#include "chaoscrypt/limits.hpp"

namespace chaoscrypt {
namespace {

[[noreturn]] void refuseForm() {
  throw Error(ErrorCode::BadArgument,
              "not a region. Write X,Y,W,H or WxH+X+Y in whole pixels, such as 40,30,200,100.");
}

class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  /// Takes the next character if it is one of these.
  bool take(std::string_view characters) {
    if (atEnd() || characters.find(rest_.front()) == std::string_view::npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  int magnitude() {
    if (atEnd()) refuseForm();
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error == std::errc::invalid_argument) refuseForm();
    if (error != std::errc() || value > limits::kSide) {
      throw Error(ErrorCode::BadArgument,
                  "a number in the region is too large; the limit is " + std::to_string(limits::kSide) + ".");
    }
    rest_.remove_prefix(end - rest_.data());
    return static_cast<int>(value);
  }

  int number() { return take("-") ? -magnitude() : magnitude(); }

  int numberAfterComma() {
    if (!take(",")) refuseForm();
    return number();
  }

  /// "+5", "-5", or "+-5" as a script that joins "+" and a number writes it.
  int offset() {
    if (take("+")) return number();
    if (!take("-")) refuseForm();
    return -magnitude();
  }

  bool atEnd() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    return rest_.empty();
  }

 private:
  std::string_view rest_;
};

}  // namespace

Rect parseRect(std::string_view text) {
  Scanner scanner(text);
  const int first = scanner.number();
  Rect rect;
  if (scanner.take("xX")) {
    rect.width = first;
    rect.height = scanner.number();
    rect.x = scanner.offset();
    rect.y = scanner.offset();
  } else {
    rect = {first, scanner.numberAfterComma(), scanner.numberAfterComma(), scanner.numberAfterComma()};
  }
  if (!scanner.atEnd()) refuseForm();
  if (rect.width <= 0 || rect.height <= 0)
    throw Error(ErrorCode::BadArgument, "a region's width and height must be at least 1.");
  return rect;
}

std::string sidesText(int width, int height) {
  return std::to_string(width) + "x" + std::to_string(height);
}

std::string rectText(const Rect& rect) {
  return std::to_string(rect.x) + "," + std::to_string(rect.y) + "," + std::to_string(rect.width) + "," +
         std::to_string(rect.height);
}

}  // namespace chaoscrypt
