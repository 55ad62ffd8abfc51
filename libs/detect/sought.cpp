#include "detect/sought.hpp"

#include "detect/modules.hpp"
#include "detect/networks/finders.hpp"
#include "detect/networks/runtime.hpp"
#include "detect/text/finder.hpp"
#include "files/path_text.hpp"

namespace chaoscrypt::detect {
namespace {

constexpr Module kText{"text", "chaoscryptOpenTextFinder", "read text", "Tesseract"};

/// Where several are missing, it names one command that gets them all.
void requireModels(const Sought& sought) {
  std::vector<const Model*> missing;
  std::string names;
  for (const Model* model : modelsFor(sought)) {
    if (access(modelPath(*model).c_str(), F_OK) == 0 || errno != ENOENT) continue;
    missing.push_back(model);
    names += std::string(" ") + model->name;
  }
  if (missing.size() > 1) {
    throw MissingModel(folderOf(modelPath(*missing.front())),
                       "the models are not there yet. `chaoscrypt get-model" + names + "` downloads them.");
  }
}

}  // namespace

std::vector<const Model*> modelsFor(const Sought& sought) {
  std::vector<const Model*> models;
  if (sought.faces && sought.faceModel.empty()) models.push_back(&kFaceModel);
  if (sought.plates || sought.people) models.push_back(&kObjectModel);
  if (sought.plates || sought.anyText) models.push_back(&kLetteringModel);
  return models;
}

std::vector<std::unique_ptr<Finder>> openFinders(const Sought& sought) {
  // A download is of no use without it.
  if (sought.needsRuntime()) networks::requireRuntime();
  requireModels(sought);
  std::vector<std::unique_ptr<Finder>> finders;
  if (sought.faces) finders.push_back(openFaceFinder(sought.faceModel));
  if (sought.plates) finders.push_back(networks::openPlateFinder());
  if (sought.people) finders.push_back(networks::openPeopleFinder());
  if (sought.anyText) finders.push_back(networks::openLetteringFinder());
  if (sought.readsText()) kText.load<decltype(chaoscryptOpenTextFinder)>()(sought, finders.emplace_back());
  if (!sought.detector.empty()) finders.push_back(networks::openDetector(sought.detector, sought.classes));
  return finders;
}

}  // namespace chaoscrypt::detect
