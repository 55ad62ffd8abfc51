#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace chaoscrypt::cli {

/// Builds one line of JSON, and places the commas:
/// `json.beginObject().key("width").integer(640).endObject()`.
class JsonWriter {
 public:
  JsonWriter& beginObject() { return token("{", false); }
  JsonWriter& endObject() { return close('}'); }
  JsonWriter& beginArray() { return token("[", false); }
  JsonWriter& endArray() { return close(']'); }
  JsonWriter& key(std::string_view name);

  /// A byte that is not UTF-8 becomes U+FFFD.
  JsonWriter& string(std::string_view value);
  JsonWriter& integer(std::int64_t value) { return token(std::to_string(value), true); }
  /// The shortest text that reads back the same. Infinity and NaN become null.
  JsonWriter& number(double value);
  JsonWriter& boolean(bool value) { return token(value ? "true" : "false", true); }
  JsonWriter& null() { return token("null", true); }

  /// With a line end.
  std::string line() const { return text_ + '\n'; }

 private:
  JsonWriter& token(std::string_view text, bool endsValue);
  JsonWriter& close(char bracket);

  std::string text_;
  bool afterValue_ = false;
};

}  // namespace chaoscrypt::cli
