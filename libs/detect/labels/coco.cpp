// COCO: one JSON file of images, categories, and annotations whose bbox is left, top, width and height.
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "detect/labels/formats.hpp"

namespace chaoscrypt::detect {
namespace {

/// Tools write an id as 7, 7.0 or "7".
std::string idIn(const Json& object, const char* key) {
  if (object.contains(key) && object[key].is_string()) return textIn(object, key);
  const bool exact = object.contains(key) && object[key].is_number_integer();
  return exact ? object[key].dump() : std::to_string(std::llround(numberIn(object, key)));
}

/// Calls `read` for each member of a list, and names the one that fails.
template <class Read>
void forEach(const Json& document, const char* list, Read&& read) {
  std::size_t count = 0;
  for (const Json& item : listIn(document, list))
    at("item " + std::to_string(++count) + " of \"" + list + "\"", [&] { read(item); });
}

Label labelFrom(const Json& annotation) {
  const Json& numbers = listIn(annotation, "bbox");
  if (numbers.size() != 4 || !std::all_of(numbers.begin(), numbers.end(), std::mem_fn(&Json::is_number)))
    throw Error(ErrorCode::BadArgument, "\"bbox\" must be four numbers: left, top, width and height.");
  const auto [x, y, width, height] = numbers.get<std::array<double, 4>>();
  Label label{x, y, x + width, y + height, {}};
  if (annotation.contains("attributes") && annotation["attributes"].contains("rotation"))
    label.turn(numberIn(annotation["attributes"], "rotation"));
  if (annotation.contains("category_id")) label.classId = idIn(annotation, "category_id");
  if (annotation.contains("score") && annotation["score"].is_number())
    label.box.score = numberIn(annotation, "score");
  return label;
}

}  // namespace

Labels readCoco(const Json& document) {
  Labels labels;
  std::map<std::string, std::string> names;
  if (document.contains("categories")) {
    forEach(document, "categories", [&](const Json& category) {
      const std::string id = idIn(category, "id");
      const std::string name = textIn(category, "name");
      if (names.emplace(id, name).first->second != name)
        throw Error(ErrorCode::BadArgument, "two categories have the id " + id + ".");
      labels.classes.insert({id, name});
    });
  }
  std::map<std::string, std::size_t> places;
  forEach(document, "images", [&](const Json& image) {
    const std::string id = idIn(image, "id");
    if (!places.emplace(id, labels.entries.size()).second)
      throw Error(ErrorCode::BadArgument, "two images have the id " + id + ".");
    Entry& entry = labels.entries.emplace_back();
    entry.file = textIn(image, "file_name");
    if (!image.contains("width") || image["width"].is_null()) return;
    entry.width = sideFrom(numberIn(image, "width"));
    entry.height = sideFrom(numberIn(image, "height"));
  });
  forEach(document, "annotations", [&](const Json& annotation) {
    const std::string id = idIn(annotation, "image_id");
    if (places.count(id) == 0) throw Error(ErrorCode::BadArgument, "no image has the id " + id + ".");
    Label label = labelFrom(annotation);
    label.box.label = names.count(label.classId) > 0 ? names[label.classId] : label.classId;
    labels.entries[places[id]].labels.push_back(std::move(label));
  });
  return labels;
}

}  // namespace chaoscrypt::detect
