#include "detect/sought.hpp"

#include "detect/text_finder.hpp"

namespace chaoscrypt::detect {

std::vector<const Model*> modelsFor(const Sought& sought) {
  std::vector<const Model*> models;
  if (sought.faces && sought.faceModel.empty()) models.push_back(&kFaceModel);
  if (sought.plates || sought.people) models.push_back(&kObjectModel);
  if (sought.plates || sought.anyText) models.push_back(&kLetteringModel);
  return models;
}

std::vector<std::unique_ptr<Finder>> openFinders(const Sought& sought) {
  if (sought.plates || sought.people || sought.anyText || !sought.detector.empty() ||
      !sought.textKinds.empty())
    throw Error(ErrorCode::System, "this build finds only faces and patterns.");
  std::vector<std::unique_ptr<Finder>> finders;
  if (sought.faces) finders.push_back(openFaceFinder(sought.faceModel));
  if (sought.readsText()) {
    finders.push_back(openTextFinder(std::vector<TextPattern>(sought.patterns.begin(), sought.patterns.end()),
                                     sought.language.empty() ? "eng" : sought.language));
  }
  return finders;
}

}  // namespace chaoscrypt::detect
