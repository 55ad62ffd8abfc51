// Decides which entry is which picture's. Cameras give the same names in every folder, so an entry is never
// taken in doubt.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "detect/labels/entry.hpp"
#include "detect/labels/unicode.hpp"

namespace chaoscrypt::detect {

struct Pairing {
  std::size_t entry = 0;
  std::string doubt;  ///< Why that entry cannot be taken; usually nothing.
};

/// By the picture. An entry's path must be the end of the picture's, and the longest such path wins. Its
/// folders may differ only if it is absolute, or has a SHA-256 that will tell.
std::map<std::string, Pairing> pairUp(const std::vector<Entry>& entries,
                                      const std::vector<std::string>& pictures);

/// A picture that has come without its folder, as in a browser.
struct LoosePicture {
  std::string name;
  std::string sha256;
  bool nameIsShared = false;  ///< With another of the pictures.
};

/// By its SHA-256 and its name, whatever the entry's folders. None if no entry has either.
std::optional<Pairing> pairLoose(const std::vector<Entry>& entries, const LoosePicture& picture);

}  // namespace chaoscrypt::detect
