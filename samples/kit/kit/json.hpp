#pragma once

#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace chaoscrypt::kit {

/// A JSON value, for writing. NaN and infinity become null, and bytes that are not UTF-8 become U+FFFD.
class Json {
 public:
  using Members = std::vector<std::pair<std::string, Json>>;

  Json() = default;
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(bool value) : text_(value ? "true" : "false") {}
  Json(double value);
  template <class Integer, class = std::enable_if_t<std::is_integral_v<Integer>>>
  Json(Integer value) : text_(std::to_string(value)) {}

  static Json array(const std::vector<Json>& items);
  /// Of numbers or strings.
  template <class Range>
  static Json arrayOf(const Range& values) {
    return array(std::vector<Json>(values.begin(), values.end()));
  }
  static Json object(const Members& members);

  /// On one line.
  const std::string& text() const { return text_; }

 private:
  std::string text_ = "null";
};

}  // namespace chaoscrypt::kit
