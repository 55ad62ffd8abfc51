// Boxes in JSON, for every file of the project's that holds some. It is slow to compile, so other headers do
// not include it.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "detect/box.hpp"
#include "files/input_file.hpp"

namespace chaoscrypt::detect {

using Json = nlohmann::ordered_json;

/// Comments are allowed, so that a person can switch a box off. A key that stands twice in an object is
/// refused, since one of its values would be lost. A FileError names the line and column of a fault.
Json readJson(const InputFile& file);

/// Each throws BadArgument, with no file's name, unless `object` has such a member.
const Json& listIn(const Json& object, const char* key);
double numberIn(const Json& object, const char* key);
std::string textIn(const Json& object, const char* key);

/// {"label": "face", "x": 10, "y": 20, "width": 30, "height": 40, "score": 0.93}, without what is unknown.
Json toJson(const Box& box);
/// Fractions round outward, label and score are optional, and other members are passed over. Throws
/// BadArgument.
Box boxFrom(const Json& object);

}  // namespace chaoscrypt::detect
