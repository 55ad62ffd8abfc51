#include "editor/finding.hpp"

#include <sstream>

#include "core/failure.hpp"
#include "core/translation.hpp"
#include "core/wording.hpp"
#include "detect/modules.hpp"
#include "editor/memory.hpp"
#include "editor/origin.hpp"
#include "editor/owned.hpp"
#include "editor/transfer.hpp"
#include "files/path_text.hpp"
#include "job/picture/search.hpp"

namespace chaoscrypt::plugin {
namespace {

/// The plug-in's archive has the face model beside the executable.
detect::Sought withBundledModel(detect::Sought sought) {
  const std::string path = detect::besideModules(fileNameOf(detect::kFaceModel.address));
  if (sought.faces && isFile(path)) sought.faceModel = path;
  return sought;
}

void selectBoxes(api::Document image, const std::vector<detect::Box>& found) {
  const Rect canvas = canvasOf(image);
  const Region none = Region::fromRects({}, canvas.width, canvas.height);
  job::Remembered remembered =
      gimp_selection_is_empty(image) != FALSE ? job::Remembered{{}, none} : recallBoxes(image);
  remembered.add(found);
  // The export reads the margins back rounded, and must find just those ovals selected.
  const std::vector<detect::Box> all = job::Remembered::parse(remembered.encode()).boxes;
  const std::vector<detect::Box> added(all.end() - static_cast<std::ptrdiff_t>(found.size()), all.end());

  gimp_image_undo_group_start(image);
  const Finally end([image] { gimp_image_undo_group_end(image); });
  select(image, job::regionOfBoxes(added, canvas.width, canvas.height), GIMP_CHANNEL_OP_ADD);
  rememberBoxes(image, remembered);
}

}  // namespace

Result selectFound(const Target& target, const detect::Sought& sought, const detect::FindSettings& settings,
                   Progress& progress) {
  if (sought.empty()) throw BadCall(tr("Choose something to look for."));
  if (sought.detector.empty() && !sought.classes.empty())
    throw BadCall(tr("Classes belong to a detector of your own. Name its file too."));
  if (sought.faces && !detect::canFindFaces()) {
    throw Failure(
        tr("This plug-in was built without the face finder, which needs protozero. Select the faces by hand, "
           "or install it again without --without-faces."));
  }
  job::Search search;
  search.settings = settings;
  progress.await(tr("Loading the models"),
                 [&] { search.finders = detect::openFinders(withBundledModel(sought)); });
  Source source = readSource(target, false, progress);
  traceOrigin(target, source, Need::Grid, progress);
  std::vector<detect::Box> found;
  progress.await(tr("Searching"), [&] {
    job::Notices ofLabels;
    found = search.boxesFor(inJobTerms(source, std::move(source.picture.pixels)), ofLabels);
  });

  progress.forbidCancel();
  if (!found.empty()) selectBoxes(target.image, found);
  std::vector<std::vector<std::string>> labels;
  labels.reserve(search.finders.size());
  for (const std::unique_ptr<detect::Finder>& finder : search.finders) labels.push_back(finder->labels());
  return {target.image, {countsInWords(labels, found)}, static_cast<int>(found.size())};
}

std::vector<std::string> namesIn(const std::string& list) {
  std::vector<std::string> names;
  std::istringstream stream(list);
  for (std::string name; std::getline(stream >> std::ws, name, ',');) {
    name.erase(name.find_last_not_of(' ') + 1);
    if (!name.empty()) names.push_back(name);
  }
  return names;
}

std::vector<const detect::Model*> missingModels(const detect::Sought& sought) {
  std::vector<const detect::Model*> missing;
  for (const detect::Model* model : detect::modelsFor(withBundledModel(sought))) {
    if (!hasModel(*model)) missing.push_back(model);
  }
  return missing;
}

bool hasModel(const detect::Model& model) try {
  detect::findModel(model);
  return true;
} catch (const detect::MissingModel&) {
  return false;
}

void getModel(const detect::Model& model, const std::string& address, Progress& progress) {
  progress.begin(tr("Downloading the model"));
  bool cancelled = false;
  // No exception may pass through libcurl.
  const auto advance = [&](std::uint64_t bytes) {
    try {
      progress.advance(std::min(1.0, static_cast<double>(bytes) / static_cast<double>(model.bytes)));
    } catch (const Cancelled&) {
      cancelled = true;
    }
    return !cancelled;
  };
  try {
    detect::downloadModel(model, address.empty() ? model.address : address, advance);
  } catch (const Error& error) {
    if (cancelled) throw Cancelled();
    throw Failure(
        describe(error) + ' ' +
        tr("You can also get the file in another way, and put it at %s.", detect::modelPath(model)));
  }
}

}  // namespace chaoscrypt::plugin
