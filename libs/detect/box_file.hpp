// Boxes for each of many pictures: the project's own file, and COCO, YOLO and Pascal VOC labels.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "detect/box.hpp"
#include "detect/labels/entry.hpp"
#include "detect/labels/pairing.hpp"
#include "files/input_file.hpp"

namespace chaoscrypt::detect {

struct BoxedPicture {
  std::string path;
  int width = 0;  ///< As displayed.
  int height = 0;
  std::vector<Box> boxes;
  std::string sha256{};  ///< If it is empty, the file is read for it.
};

/// The project's own file, laid out for a person to edit, with one box a line.
std::string boxFileText(const std::vector<BoxedPicture>& pictures);

/// The project's own file, or COCO.
Labels readJsonLabels(const InputFile& file);

/// Any number of threads may use one at a time.
class BoxFile {
 public:
  /// `path` is a JSON file, a YOLO .txt, a Pascal VOC .xml, or a folder of those two. Only boxes of
  /// `classes`, by name or number, are kept, unless that is empty; a class that the file does not know is
  /// refused. `pictures` are all that will be asked for, since one entry must not be taken for two of them.
  BoxFile(const std::string& path, const std::vector<std::string>& classes,
          std::vector<std::string> pictures);

  /// For one picture, which is then asked for by its name.
  BoxFile(const Labels& labels, const LoosePicture& picture);

  /// Whether it has read this file. Some tools save the labels among the pictures.
  bool isLabels(const std::string& path) const;
  /// Whether any entry could be this picture's.
  bool knows(const std::string& picture) const { return pairs_.count(picture) > 0; }
  /// As the entry of a picture that it knows() has it.
  const std::string& pathOf(const std::string& picture) const {
    return entries_[pairs_.at(picture).entry].file;
  }
  /// Each touches the picture, and can reach beyond it. Throws BadArgument if the picture has no entry, or
  /// one that does not fit it.
  std::vector<Box> boxesFor(const std::string& picture, int width, int height) const;
  /// The names in entries that have boxes, and belong to none of the pictures.
  std::vector<std::string> unused() const;
  /// Equal only for the same boxes.
  std::string identity() const;

 private:
  std::string name_;
  std::string looseDigest_;
  std::set<std::string> files_;
  std::vector<Entry> entries_;
  std::map<std::string, Pairing> pairs_;
};

}  // namespace chaoscrypt::detect
