// What labels need of Unicode. The web page has its own, in place of GLib's.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace chaoscrypt::detect {

/// Of text that starts with its byte order mark. None if it is not valid.
std::optional<std::string> fromUtf16(std::string_view text);

/// Valid UTF-8 in which two names stay two: each stray byte becomes U+FFFD and its two hexadecimal digits.
std::string withStrayBytesSpelled(std::string_view path);

/// Valid UTF-8, with U+FFFD for stray bytes, and with accents composed, as macOS does not have them.
std::string canonicalName(const std::string& path);

}  // namespace chaoscrypt::detect
