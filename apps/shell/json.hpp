// JSON for writing. It is slow to compile, so other headers do not include it.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace chaoscrypt::apps {

using Json = nlohmann::ordered_json;

/// With its line end. NaN and infinity become null, and bytes that are not UTF-8 become U+FFFD.
inline std::string jsonLine(const Json& value) {
  return value.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

}  // namespace chaoscrypt::apps
