// Finds the text in a picture that matches a pattern, with Tesseract. Programs reach it through a module.
#pragma once

#include "detect/sought.hpp"

namespace chaoscrypt::detect {

/// For the patterns, kinds and language in `sought`. What was read is not given out.
extern "C" [[gnu::visibility("default")]] void chaoscryptOpenTextFinder(const Sought& sought,
                                                                        std::unique_ptr<Finder>& finder);

}  // namespace chaoscrypt::detect
