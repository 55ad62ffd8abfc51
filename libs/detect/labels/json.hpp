// Reads a JSON file that a person may have edited.
#pragma once

#include "detect/box_json.hpp"
#include "files/input_file.hpp"

namespace chaoscrypt::detect {

/// Comments are allowed, so that a person can switch a box off. A key that stands twice in an object is
/// refused, since one of its values would be lost. A FileError names the line and column of a fault.
Json readJson(const InputFile& file);

}  // namespace chaoscrypt::detect
