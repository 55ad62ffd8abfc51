// Puts the words of a page into lines.
#pragma once

#include <string>
#include <vector>

#include "chaoscrypt/region.hpp"

namespace chaoscrypt::detect {

struct Word {
  std::string text;  ///< UTF-8.
  Rect rect;
  bool rightToLeft = false;
  float confidence = 0;  ///< From 0 to 100.
};

/// Words in the order in which they are read.
struct Line {
  std::vector<Word> words;
  /// If it is the end of one row and the start of the next, the first word of that. Otherwise 0.
  std::size_t wrap = 0;
};

/// For a level page: the words side by side, however far apart, and each place where a row may wrap.
std::vector<Line> linesOf(std::vector<Word> words);

}  // namespace chaoscrypt::detect
