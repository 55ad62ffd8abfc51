#include "shell/json_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>

#include "shell/utf8.hpp"

namespace chaoscrypt::cli {
namespace {

std::string quoted(std::string_view text) {
  std::string result = "\"";
  while (!text.empty()) {
    const std::size_t size = characterBytes(text);
    const auto first = static_cast<unsigned char>(text[0]);
    if (size == 0 || first < 0x20 || first == 0x7f) {
      std::array<char, 7> escape{};
      std::snprintf(escape.data(), escape.size(), "\\u%04x", size == 0 ? 0xfffd : first);
      result += escape.data();
    } else {
      if (first == '"' || first == '\\') result += '\\';
      result += text.substr(0, size);
    }
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return result + '"';
}

}  // namespace

JsonWriter& JsonWriter::key(std::string_view name) {
  return token(quoted(name) + ": ", false);
}

JsonWriter& JsonWriter::string(std::string_view value) {
  return token(quoted(value), true);
}

JsonWriter& JsonWriter::number(double value) {
  if (!std::isfinite(value)) return null();
  std::array<char, 32> digits{};
  std::to_chars(digits.data(), digits.data() + digits.size() - 1, value);
  return token(digits.data(), true);
}

JsonWriter& JsonWriter::token(std::string_view text, bool endsValue) {
  if (afterValue_) text_ += ", ";
  text_ += text;
  afterValue_ = endsValue;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  text_ += bracket;
  afterValue_ = true;
  return *this;
}

}  // namespace chaoscrypt::cli
