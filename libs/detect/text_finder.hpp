// Finds the text in a picture that matches a pattern, with Tesseract.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "detect/box.hpp"
#include "detect/text_pattern.hpp"

namespace chaoscrypt::detect {

class LineReader;

/// Any number of threads may use one at a time.
class TextFinder {
 public:
  /// `languages` are Tesseract's, such as "eng" or "eng+deu". Throws if one is not installed, or if this
  /// build has no Tesseract.
  TextFinder(std::vector<TextPattern> patterns, const std::string& languages);

  /// In an upright picture of any format. The boxes include a margin, lie inside the picture and have the
  /// label "text". What was read is not given out.
  std::vector<Box> find(ConstImageView picture) const;

 private:
  std::vector<TextPattern> patterns_;
  std::shared_ptr<const LineReader> reader_;
};

}  // namespace chaoscrypt::detect
