#pragma once

#include <cstddef>
#include <string_view>

namespace chaoscrypt::cli {

/// The bytes of the UTF-8 character at the start of `text`, which is not empty; 0 if none starts there.
std::size_t characterBytes(std::string_view text);

}  // namespace chaoscrypt::cli
