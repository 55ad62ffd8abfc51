#include "kit/json.hpp"

#include <utf8proc.h>

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdio>

namespace chaoscrypt::kit {

Json::Json(std::string_view text) : text_("\"") {
  while (!text.empty()) {
    std::int32_t codePoint = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(reinterpret_cast<const std::uint8_t*>(text.data()),
                                                     static_cast<utf8proc_ssize_t>(text.size()), &codePoint);
    if (length < 0 || codePoint < 0x20 || codePoint == 0x7f) {
      std::array<char, 16> escape{};
      std::snprintf(escape.data(), escape.size(), "\\u%04x", length < 0 ? 0xfffd : codePoint);
      text_ += escape.data();
    } else {
      if (codePoint == '"' || codePoint == '\\') text_ += '\\';
      text_ += text.substr(0, length);
    }
    text.remove_prefix(length < 0 ? 1 : length);
  }
  text_ += '"';
}

Json::Json(double value) {
  std::array<char, 32> digits{};
  if (std::isfinite(value))
    text_.assign(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
}

Json Json::array(const std::vector<Json>& items) {
  Json result;
  result.text_ = "[";
  for (const Json& item : items) result.text_.append(&item == items.data() ? "" : ", ").append(item.text_);
  result.text_ += ']';
  return result;
}

Json Json::object(const Members& members) {
  Json result;
  result.text_ = "{";
  for (const auto& member : members) {
    result.text_.append(&member == members.data() ? "" : ", ")
        .append(Json(member.first).text_)
        .append(": ")
        .append(member.second.text_);
  }
  result.text_ += '}';
  return result;
}

}  // namespace chaoscrypt::kit
