#include "detect/search.hpp"

#include <algorithm>
#include <numeric>
#include <sstream>

#include "chaoscrypt/region_text.hpp"
#include "detect/face_model.hpp"
#include "shell/console.hpp"

namespace chaoscrypt::apps::cli {
namespace {

std::vector<std::string> classesFrom(const Arguments& arguments) {
  std::vector<std::string> classes;
  for (const std::string& list : arguments.texts("classes")) {
    std::istringstream names(list);
    // An empty name is kept, and refused like any unknown one.
    for (std::string name; std::getline(names, name, ',');) classes.push_back(name);
  }
  return classes;
}

/// Clips them, and tells of those that reach beyond the picture by more than their rounding.
void clip(std::vector<detect::Box>& boxes, const std::string& path, int width, int height) {
  const Rect allowed{-1, -1, width + 2, height + 2};
  for (detect::Box& box : boxes) {
    if (!(detect::intersection(box.rect, allowed) == box.rect)) {
      say(inputName(path) + ": the box " + rectText(box.rect) + " reaches outside the picture, which is " +
          sidesText(width, height) + " as displayed. The part inside is taken.");
    }
    box.rect = detect::intersection(box.rect, {0, 0, width, height});
  }
}

/// Those that have no number, or that of an earlier one, get new ones.
void number(std::vector<detect::Box>& boxes) {
  int last = 0;
  for (const detect::Box& box : boxes) last = std::max(last, box.number);
  std::set<int> taken{0};
  for (detect::Box& box : boxes) {
    if (!taken.insert(box.number).second) box.number = ++last;
  }
}

}  // namespace

BlockGrid coarsened(BlockGrid grid) {
  for (BlockGrid::Axis* axis : {&grid.x, &grid.y}) axis->cell = std::lcm(axis->cell, Region::kSnapGrid);
  return grid;
}

Options Search::options() {
  return {
      {"faces", nullptr,
       "Find faces, with the model that `chaoscrypt get-model` downloads. A detector misses some: look at "
       "the "
       "result."},
      {"threshold", "N", "The least score of a face, from 0.05 to 1. The default is 0.35; less finds more."},
      {"margin", "PERCENT", "Of a face's size, added on each side. The default is 25."},
      {"min-face", "N", "Leave out faces of fewer pixels, which saves time."},
      {"model", "FILE", "Take this YuNet file for the model."},
      {"text", "REGEX",
       "Find text that matches, also across the spaces in a line, as '\\d{16}' does a card's number.", 0,
       true},
      {"language", "NAME", "Tesseract's language for --text. The default is eng; join several with +."},
      {"regions", "PATH",
       "Take each picture's boxes from a file of `chaoscrypt detect` or COCO, or from a folder of YOLO or "
       "Pascal "
       "VOC labels."},
      {"classes", "LIST", "Take only boxes of these classes, by name or number, such as face,plate.", 0,
       true}};
}

Search::Search(const Arguments& arguments, const std::vector<Job>& jobs)
    : snaps_(!arguments.has("exact-regions")) {
  arguments.allowOnly(arguments.has("faces"), {"threshold", "margin", "min-face", "model"}, "--faces");
  arguments.depend("language", "text");
  arguments.depend("classes", "regions");
  if (arguments.has("faces")) openFaces(arguments);
  if (arguments.has("text")) openText(arguments);
  if (arguments.has("regions")) openFile(arguments, jobs);
  for (const Option& option : options()) {
    for (const std::string& value : arguments.texts(option.name))
      identity_ += option.name + ('=' + value) + '\n';
  }
  if (file_) identity_ += file_->identity();
}

void Search::openFaces(const Arguments& arguments) {
  arguments.read("threshold", settings_.threshold, 0.05, 1);
  arguments.read("min-face", settings_.minSide, 1, 10000);
  if (const auto percent = arguments.integer("margin", 0, 400))
    settings_.margin = static_cast<double>(*percent) / 100;
  // Nobody is sent for a model that this build cannot run.
  const bool named = arguments.has("model") || !detect::canFindFaces();
  faces_ = detect::openFaceFinder(named ? arguments.text("model") : detect::findFaceModel());
}

void Search::openText(const Arguments& arguments) {
  std::vector<detect::TextPattern> patterns;
  for (const std::string& expression : arguments.texts("text"))
    about("--text", [&] { patterns.emplace_back(expression); });
  text_.emplace(std::move(patterns), arguments.has("language") ? arguments.text("language") : "eng");
}

void Search::openFile(const Arguments& arguments, const std::vector<Job>& jobs) {
  const std::string path = arguments.text("regions");
  std::vector<std::string> pictures;
  pictures.reserve(jobs.size());
  for (const Job& job : jobs) pictures.push_back(job.input);
  if (path == "-" && std::count(pictures.begin(), pictures.end(), "-") > 0)
    throw Failure(Status::Usage, "standard input can be read only once. Name a file for --regions.");
  file_.emplace(path, classesFrom(arguments), pictures);
  const std::vector<std::string> unused = file_->unused();
  if (unused.empty()) return;
  say(inputName(path) + ": has boxes for " + unused.front() +
      (unused.size() > 1 ? " and " + std::to_string(unused.size() - 1) + " more, which are" : ", which is") +
      " not among the inputs.");
}

std::vector<detect::Box> Search::boxesFor(const std::string& path, const imageio::Picture& picture) const {
  const auto& [width, height, format] = picture.image.info();
  std::vector<detect::Box> boxes;
  if (file_) boxes = file_->boxesFor(path, width, height);
  clip(boxes, path, width, height);
  if (faces_) {
    // The spread is added when the box is covered, whether that is now or from a file.
    BlockGrid cells = coarsened(picture.grid);
    cells.x.spread = cells.y.spread = 0;
    for (detect::Box& face : faces_->find(picture.image.view(), settings_)) {
      if (snaps_) face.rect = Region::fromRects({face.rect}, width, height).grownTo(cells).bounds();
      boxes.push_back(std::move(face));
    }
  }
  if (text_) {
    for (detect::Box& text : text_->find(picture.image.view())) boxes.push_back(std::move(text));
  }
  number(boxes);
  return boxes;
}

std::string Search::summaryOf(const std::vector<detect::Box>& boxes) const {
  if (boxes.empty()) return faces_ || text_ ? "nothing was found" : "it has no boxes";
  std::map<std::string, std::size_t> counts;
  for (const detect::Box& box : boxes) ++counts[box.label.empty() ? "other" : box.label];
  std::string text;
  for (const auto& [label, count] : counts)
    text += (text.empty() ? " (" : ", ") + label + ": " + std::to_string(count);
  return std::to_string(boxes.size()) + (boxes.size() > 1 ? " boxes" : " box") + text + ")";
}

}  // namespace chaoscrypt::apps::cli
