// The file that `chaoscrypt detect` writes and a person edits. docs/detect.md specifies it.

#include "detect/box_file.hpp"
#include "detect/labels/formats.hpp"

namespace chaoscrypt::detect {
namespace {

constexpr int kVersion = 2;

Label labelFrom(const Json& object) {
  const Box box = boxFrom(object);
  const double x = box.rect.x;
  const double y = box.rect.y;
  return {x, y, x + box.rect.width, y + box.rect.height, box};
}

Entry entryFrom(const Json& picture) {
  Entry entry;
  entry.file = textIn(picture, "file");
  if (picture.contains("width") || picture.contains("height")) {
    entry.width = sideFrom(numberIn(picture, "width"));
    entry.height = sideFrom(numberIn(picture, "height"));
  }
  if (picture.contains("sha256")) entry.sha256 = textIn(picture, "sha256");
  for (const Json& box : listIn(picture, "boxes")) {
    entry.labels.push_back(
        at("box " + std::to_string(entry.labels.size() + 1) + " in the list of " + entry.file,
           [&] { return labelFrom(box); }));
  }
  return entry;
}

/// The members without their braces, and with spaces between them.
std::string membersOf(const Json& object) {
  std::string text;
  for (const auto& [key, value] : object.items()) {
    text += (text.empty() ? "\"" : ", \"") + key + "\": ";
    text += value.dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  return text;
}

}  // namespace

Labels readOwnFormat(const Json& document) {
  if (const double version = numberIn(document, kOwnFormat); version != 1 && version != kVersion)
    throw Error(ErrorCode::BadArgument, "was written by a later release of chaoscrypt. Install that.");
  Labels labels{{}, {}, {"face", "person", "plate", "text"}};
  for (const Json& picture : listIn(document, "pictures")) {
    labels.entries.push_back(
        at("picture " + std::to_string(labels.entries.size() + 1), [&] { return entryFrom(picture); }));
  }
  return labels;
}

std::string boxFileText(const std::vector<BoxedPicture>& pictures) {
  std::string text = "{" + membersOf({{kOwnFormat, kVersion}}) + ", \"pictures\": [";
  for (const BoxedPicture& picture : pictures) {
    Json head{{"file", canonicalName(withStrayBytesSpelled(picture.path))},
              {"width", picture.width},
              {"height", picture.height}};
    const std::string digest = picture.sha256.empty() ? digestOfPicture(picture.path) : picture.sha256;
    if (!digest.empty()) head["sha256"] = digest;
    text += (&picture == pictures.data() ? "\n  {" : ",\n  {") + membersOf(head) + ", \"boxes\": [";
    for (const Box& box : picture.boxes) {
      text += (&box == picture.boxes.data() ? "\n    {" : ",\n    {") + membersOf(toJson(box)) + "}";
    }
    text += "\n  ]}";
  }
  return text + "\n]}\n";
}

}  // namespace chaoscrypt::detect
