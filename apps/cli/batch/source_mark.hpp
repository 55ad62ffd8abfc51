// Lets a run see that a cipher image came from one of its inputs, without a key that opens it.
#pragma once

#include <string>

#include "chaoscrypt/bytes.hpp"

namespace chaoscrypt::apps::cli {

/// A short digest of the settings and of the input's place, size and time, but not of its contents, which it
/// would let anyone guess at. Empty for what is not an ordinary file.
std::string sourceMark(const std::string& input, ByteSpan settings);

/// Whether this file is a whole image with that mark.
bool bearsMark(const std::string& path, const std::string& mark);

}  // namespace chaoscrypt::apps::cli
