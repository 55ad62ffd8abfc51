// Boxes for each of many pictures: the project's own file, and COCO, YOLO and Pascal VOC labels.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "detect/box.hpp"
#include "detect/labels/entry.hpp"
#include "detect/labels/pairing.hpp"

namespace chaoscrypt::detect {

struct BoxedPicture {
  std::string path;
  int width = 0;  ///< As displayed.
  int height = 0;
  std::vector<Box> boxes;
};

/// The project's own file, laid out for a person to edit, with one box a line. It reads each picture's file
/// for its SHA-256.
std::string boxFileText(const std::vector<BoxedPicture>& pictures);

/// Any number of threads may use one at a time.
class BoxFile {
 public:
  /// `path` is a JSON file, a YOLO .txt, a Pascal VOC .xml, or a folder of those two. Only boxes of
  /// `classes`, by name or number, are kept, unless that is empty; a class that the file does not know is
  /// refused. `pictures` are all that will be asked for, since one entry must not be taken for two of them.
  BoxFile(const std::string& path, const std::vector<std::string>& classes,
          std::vector<std::string> pictures);

  /// Whether it has read this file. Some tools save the labels among the pictures.
  bool isLabels(const std::string& path) const;
  /// Whether any entry could be this picture's.
  bool knows(const std::string& picture) const { return pairs_.count(picture) > 0; }
  /// Each touches the picture, and can reach beyond it. Throws BadArgument if the picture has no entry, or
  /// one that does not fit it.
  std::vector<Box> boxesFor(const std::string& picture, int width, int height) const;
  /// The names in entries that have boxes, and belong to none of the pictures.
  std::vector<std::string> unused() const;
  /// Equal only for the same boxes.
  std::string identity() const;

 private:
  std::string name_;
  std::set<std::string> files_;
  std::vector<Entry> entries_;
  std::map<std::string, Pairing> pairs_;
};

}  // namespace chaoscrypt::detect
