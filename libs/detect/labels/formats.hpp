// The reader of each format. Each throws BadArgument, with the place in the file but not the file's name.
#pragma once

#include <string>
#include <vector>

#include "detect/labels/entry.hpp"
#include "detect/labels/json.hpp"

namespace chaoscrypt::detect {

/// The member that marks the project's own file, and holds its version.
inline constexpr const char* kOwnFormat = "chaoscrypt_boxes";

Labels readOwnFormat(const Json& document);
Labels readCoco(const Json& document);
/// `names` are those of classes 0, 1 and so on, as far as they are known.
void readYolo(const std::string& text, const std::vector<std::string>& names, Entry& entry);
void readVoc(ByteSpan xml, Entry& entry);

/// All of `text`, in decimal, whatever the locale.
double numberFrom(const std::string& text);
/// A picture's width or height; 0 stands for one that is not known.
int sideFrom(double number);
/// The SHA-256 of an ordinary file. Empty for a pipe, which can be read only once.
std::string digestOfPicture(const std::string& path);

}  // namespace chaoscrypt::detect
