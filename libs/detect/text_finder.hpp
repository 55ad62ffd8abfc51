// Finds the text in a picture that matches a pattern, with Tesseract.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "detect/finder.hpp"
#include "detect/text_pattern.hpp"

namespace chaoscrypt::detect {

/// `languages` are Tesseract's, such as "eng" or "eng+deu". Throws if one is not installed, or if this build
/// has no Tesseract. The boxes have the label "text". What was read is not given out.
std::unique_ptr<Finder> openTextFinder(std::vector<TextPattern> patterns, const std::string& languages);

}  // namespace chaoscrypt::detect
