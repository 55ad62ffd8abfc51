// Reads the words in a picture.
#pragma once

#include <functional>
#include <memory>

#include "detect/text/lines.hpp"

namespace chaoscrypt::detect {

class LineReader {
 public:
  virtual ~LineReader() = default;
  /// The picture is read in several ways, so most lines come more than once. A word's rectangle has a margin,
  /// which can reach outside the picture. `progress` is FindSettings'.
  virtual std::vector<Line> read(ConstImageView picture,
                                 const std::function<void(double)>& progress) const = 0;
};

/// Throws if one of Tesseract's languages, such as "eng+deu", is not installed.
std::unique_ptr<LineReader> openLineReader(const std::string& languages);

}  // namespace chaoscrypt::detect
