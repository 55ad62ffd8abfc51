// Boxes in JSON, for every file of the project's that holds some. It is slow to compile, so other headers do
// not include it.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "detect/box.hpp"

namespace chaoscrypt::detect {

using Json = nlohmann::ordered_json;

/// Each throws BadArgument, with no file's name, unless `object` has such a member.
const Json& listIn(const Json& object, const char* key);
double numberIn(const Json& object, const char* key);
std::string textIn(const Json& object, const char* key);
/// This one may be missing, and is then false.
bool flagIn(const Json& object, const char* key);

/// {"number": 1, "label": "face", "x": 10, "y": 20, "width": 30, "height": 40, "score": 0.93, "shape":
/// "oval", "margin": 25, "keep": true}, without what is unknown or usual.
Json toJson(const Box& box);
/// Only the rectangle is needed. Its fractions round outward, and other members are passed over. Throws
/// BadArgument.
Box boxFrom(const Json& object);

}  // namespace chaoscrypt::detect
