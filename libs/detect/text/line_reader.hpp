// Reads the words in a picture. Programs reach it through a module.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "chaoscrypt/region.hpp"

namespace chaoscrypt::detect {

struct Word {
  std::string text;  ///< UTF-8.
  Rect rect;         ///< With a margin, which can reach outside the picture.
};
/// Words side by side, from the left, however far apart.
using Line = std::vector<Word>;

class LineReader {
 public:
  virtual ~LineReader() = default;
  /// The picture is read in several ways, so most lines come more than once.
  virtual std::vector<Line> read(ConstImageView picture) const = 0;
};

extern "C" [[gnu::visibility("default")]] void chaoscryptOpenLineReader(
    const std::string& languages, std::shared_ptr<const LineReader>& reader);

}  // namespace chaoscrypt::detect
