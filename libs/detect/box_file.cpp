#include "detect/box_file.hpp"

#include <strings.h>

#include <algorithm>
#include <filesystem>

#include "chaoscrypt/digest.hpp"
#include "chaoscrypt/region_text.hpp"
#include "detect/labels/formats.hpp"
#include "detect/labels/text_file.hpp"
#include "files/path_text.hpp"

namespace chaoscrypt::detect {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const std::string& message) {
  throw Error(ErrorCode::BadArgument, message);
}

std::string placeOf(const std::string& path) {
  return fs::absolute(path).lexically_normal();
}

bool isForOnePicture(const std::string& path) {
  return extensionOf(path) == ".txt" || extensionOf(path) == ".xml";
}

/// Reads files that each hold one picture's labels.
class Gatherer {
 public:
  /// `name` is the file's place in the folder of labels.
  Entry& add(const std::string& path, const std::string& name) {
    Entry& entry = labels.entries.emplace_back();
    entry.source = path;
    entry.file = withoutExtension(name);
    entry.extended = false;
    // In a data set, labels/train/a.txt belongs to images/train/a.jpg.
    for (const std::string folder : {"labels/", "Annotations/"}) {
      if (const std::size_t start = ('/' + entry.file).rfind('/' + folder); start != std::string::npos)
        entry.file.erase(0, start + folder.size());
    }
    labels.files.insert(path);
    const InputFile file(path);
    if (extensionOf(path) == ".xml") {
      at(path, [&] { readVoc(file.contents(), entry); });
    } else {
      const std::string text = textOf(file);
      const YoloSet& set = setOf(folderOf(path));
      at(path, [&] { readYolo(text, set, entry); });
    }
    return entry;
  }

  Labels labels;

 private:
  const YoloSet& setOf(const std::string& folder) {
    if (sets_.count(folder) == 0) {
      YoloSet set = readYoloSet(folder, labels.files);
      for (const auto& [id, name] : set.names) labels.classes.insert({name, std::to_string(id)});
      sets_[folder] = std::move(set);
    }
    return sets_[folder];
  }

  std::map<std::string, YoloSet> sets_;  // By the folder.
};

Labels readFolder(const std::string& folder) {
  std::set<std::string> paths;
  std::error_code failure;
  for (fs::recursive_directory_iterator item(folder, failure); !failure && item != end(item);
       item.increment(failure)) {
    const std::string name = item->path().filename();
    if (name.front() == '.') {
      item.disable_recursion_pending();
    } else if (isForOnePicture(name) && name != "classes.txt" && item->is_regular_file()) {
      paths.insert(item->path());
    }
  }
  if (failure) throw FileError(folder, "cannot be listed: " + failure.message() + ".");
  if (paths.empty())
    refuse(folder + ": holds no YOLO .txt and no Pascal VOC .xml. For JSON, name the file itself.");
  Gatherer gatherer;
  for (const std::string& path : paths) {
    try {
      gatherer.add(path, fs::path(path).lexically_relative(folder));
    } catch (const Error& error) {
      gatherer.labels.entries.back().fault = error.what();
    }
  }
  return std::move(gatherer.labels);
}

Labels readLabels(const std::string& path, bool onePicture) {
  std::error_code ignored;
  if (path != "-" && fs::is_directory(path, ignored)) return readFolder(path);
  if (!isForOnePicture(path)) return readJsonLabels(InputFile(path));
  Gatherer gatherer;
  Entry& entry = gatherer.add(path, fileNameOf(path));
  if (onePicture && entry.otherFile.empty()) entry.file.clear();
  return std::move(gatherer.labels);
}

/// People type "Plate" one day and "plate " the next.
bool isAmong(const std::string& name, const std::vector<std::string>& names) {
  const auto isSame = [&](const std::string& other) {
    return strcasecmp(trimmed(name).c_str(), trimmed(other).c_str()) == 0;
  };
  return std::any_of(names.begin(), names.end(), isSame);
}

/// A box without a class stays: it was drawn to hide something. So does one that is to stay visible.
void keepOnly(const std::vector<std::string>& chosen, Labels& labels) {
  for (Entry& entry : labels.entries) {
    for (const Label& label : entry.labels) labels.classes.insert({label.box.label, label.classId});
    const auto isOther = [&](const Label& label) {
      return !label.box.label.empty() && !label.box.kept && !isAmong(label.box.label, chosen) &&
             !isAmong(label.classId, chosen);
    };
    entry.labels.erase(std::remove_if(entry.labels.begin(), entry.labels.end(), isOther), entry.labels.end());
  }
  labels.classes.erase("");
  const std::vector<std::string> known(labels.classes.begin(), labels.classes.end());
  const auto unknown = std::find_if(chosen.begin(), chosen.end(),
                                    [&](const std::string& name) { return !isAmong(name, known); });
  // Without any class, the labels are empty or unreadable, and each picture will say which.
  if (unknown == chosen.end() || known.empty()) return;
  constexpr std::size_t kMostListed = 200;
  std::string list;
  for (std::size_t i = 0; i < std::min(known.size(), kMostListed); ++i)
    list += (i == 0 ? " It has " : ", ") + known[i];
  refuse("has no class '" + *unknown + "'." + list + ".");
}

/// `digest` is the picture's, or empty if it is not known.
void requireFit(const Entry& entry, int width, int height, const std::string& digest) {
  if ((entry.width != 0 || entry.height != 0) && (entry.width != width || entry.height != height)) {
    refuse(entry.source + " gives its size as " + sidesText(entry.width, entry.height) + ", and it is " +
           sidesText(width, height) + " as displayed. " +
           (entry.width == height && entry.height == width
                ? "It seems to have been labelled without its EXIF turn. Label it upright."
                : "Label it at the size that it has now."));
  }
  if (!entry.sha256.empty() && !digest.empty() && digest != entry.sha256) {
    refuse("is not the file that the entry of " + entry.file + " in " + entry.source +
           " was made from. Detect again; or, if the boxes still hold, delete that entry's \"sha256\".");
  }
}

}  // namespace

Labels readJsonLabels(const InputFile& file) {
  const Json document = readJson(file);
  Labels labels = at(file.name(), [&] {
    if (document.contains(kOwnFormat)) return readOwnFormat(document);
    if (document.contains("images")) return readCoco(document);
    refuse(document.is_array() ? "is a bare list. COCO needs the \"images\" too, which hold the files' names."
                               : "is neither a file of `chaoscrypt detect` nor COCO, which has \"images\".");
  });
  for (Entry& entry : labels.entries) entry.source = file.name();
  labels.files.insert(file.name());
  return labels;
}

BoxFile::BoxFile(const Labels& labels, const LoosePicture& picture)
    : name_(labels.files.empty() ? "" : *labels.files.begin()), looseDigest_(picture.sha256) {
  if (const std::optional<Pairing> pairing = pairLoose(labels.entries, picture)) {
    entries_ = {labels.entries[pairing->entry]};
    pairs_[picture.name] = {0, pairing->doubt};
  }
}

BoxFile::BoxFile(const std::string& path, const std::vector<std::string>& classes,
                 std::vector<std::string> pictures)
    : name_(inputName(path)) {
  Labels labels = readLabels(path, pictures.size() == 1);
  if (!classes.empty()) at(name_, [&] { keepOnly(classes, labels); });
  entries_ = std::move(labels.entries);
  for (const std::string& file : labels.files) files_.insert(placeOf(file));
  pictures.erase(std::remove_if(pictures.begin(), pictures.end(),
                                [this](const std::string& file) { return isLabels(file); }),
                 pictures.end());
  pairs_ = pairUp(entries_, pictures);
}

bool BoxFile::isLabels(const std::string& path) const {
  return files_.count(placeOf(path)) > 0;
}

std::vector<Box> BoxFile::boxesFor(const std::string& picture, int width, int height) const {
  if (!knows(picture)) {
    const bool yolo = !entries_.empty() && entries_.front().fractions;
    refuse("has no entry in " + name_ + ". Add one; if it has nothing to hide, " +
           (yolo ? "an empty .txt of its name." : "one without boxes."));
  }
  const auto& [index, doubt] = pairs_.at(picture);
  const Entry& entry = entries_[index];
  if (!doubt.empty()) refuse("in " + name_ + ", " + doubt);
  if (!entry.fault.empty()) refuse(entry.fault);
  const bool readsPicture = looseDigest_.empty() && !entry.sha256.empty();
  requireFit(entry, width, height, readsPicture ? digestOfPicture(picture) : looseDigest_);
  const double across = entry.fractions ? width : 1;
  const double down = entry.fractions ? height : 1;
  std::vector<Box> boxes;
  for (const Label& label : entry.labels) {
    Box& box = boxes.emplace_back(label.box);
    box.rect = at(entry.source, [&] {
      return givenBox(label.left * across, label.top * down, label.right * across, label.bottom * down);
    });
    if (intersection(box.rect, {0, 0, width, height}).width == 0) {
      refuse("the box " + rectText(box.rect) + " in " + entry.source +
             " lies outside the picture, which is " + sidesText(width, height) +
             " as displayed. Correct it, or delete it.");
    }
  }
  return boxes;
}

std::vector<std::string> BoxFile::unused() const {
  std::vector<bool> used(entries_.size());
  for (const auto& [picture, pairing] : pairs_) used[pairing.entry] = true;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    if (!used[i] && !entries_[i].labels.empty()) names.push_back(entries_[i].file);
  }
  return names;
}

std::string BoxFile::identity() const {
  Json all = Json::array();
  for (const Entry& entry : entries_) {
    Json& edges = all.emplace_back(Json::array({canonicalName(entry.file)}));
    for (const Label& label : entry.labels)
      edges.push_back({label.left, label.top, label.right, label.bottom, toJson(label.box)});
  }
  return sha256Text(all.dump());
}

}  // namespace chaoscrypt::detect
