// The reader of each format. Each throws BadArgument, with the place in the file but not the file's name.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "detect/labels/entry.hpp"
#include "detect/labels/json.hpp"

namespace chaoscrypt::detect {

/// The member that marks the project's own file, and holds its version.
inline constexpr const char* kOwnFormat = "chaoscrypt_boxes";

Labels readOwnFormat(const Json& document);
Labels readCoco(const Json& document);
/// What a YOLO data set says of its labels.
struct YoloSet {
  std::map<std::size_t, std::string> names;  ///< By the class's number.
  bool keyPoints = false;                    ///< They follow each box.
};
/// From classes.txt, obj.names or data.yaml, in the labels' folder or one above. Adds that file to `files`.
YoloSet readYoloSet(const std::string& folder, std::set<std::string>& files);
void readYolo(const std::string& text, const YoloSet& set, Entry& entry);
void readVoc(ByteSpan xml, Entry& entry);

/// All of `text`, in decimal, whatever the locale.
double numberFrom(const std::string& text);
/// A picture's width or height; 0 stands for one that is not known.
int sideFrom(double number);
/// The SHA-256 of an ordinary file. Empty for a pipe, which can be read only once.
std::string digestOfPicture(const std::string& path);

}  // namespace chaoscrypt::detect
