// Decides which entry is which picture's. Cameras give the same names in every folder, so an entry is never
// taken in doubt.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "detect/labels/entry.hpp"

namespace chaoscrypt::detect {

struct Pairing {
  std::size_t entry = 0;
  std::string doubt;  ///< Why that entry cannot be taken; usually nothing.
};

/// By the picture. An entry's path must be the end of the picture's, and the longest such path wins. Its
/// folders may differ only if it is absolute, or has a SHA-256 that will tell.
std::map<std::string, Pairing> pairUp(const std::vector<Entry>& entries,
                                      const std::vector<std::string>& pictures);

/// Valid UTF-8 in which two names stay two: each stray byte becomes U+FFFD and its two hexadecimal digits.
std::string withStrayBytesSpelled(std::string_view path);

/// Valid UTF-8, with U+FFFD for stray bytes, and with accents composed, as macOS does not have them.
std::string canonicalName(const std::string& path);

}  // namespace chaoscrypt::detect
