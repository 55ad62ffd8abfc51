// The calls that get the photo's boxes from the face finder or from a box file, and that write such a file.
#include <unistd.h>

#include "calls.hpp"
#include "job/picture/search.hpp"
#include "photo.hpp"

namespace chaoscrypt::web {
namespace {

constexpr const char* kModelPath = "face-model";

job::Search faceSearch;
detect::Labels labels;

}  // namespace

val findFaces(const val& model) {
  if (faceSearch.finders.empty()) {
    val::module_property("FS").call<void>("writeFile", val(kModelPath), model);
    faceSearch.finders.push_back(detect::openFaceFinder(kModelPath));
    unlink(kModelPath);
    faceSearch.settings.progress = [](double share) { val::module_property("onProgress")(share); };
  }
  job::Notices none;
  return arrayOf(faceSearch.boxesFor(photo(), none));
}

val useBoxFile(const val& file, const val& name) {
  labels = detect::readJsonLabels(inputOf(file, name.as<std::string>()));
  return val(labels.entries.size());
}

val boxesInFile(const val& nameIsShared) {
  const std::string& name = photo().path;
  job::Search search;
  const detect::BoxFile& file =
      search.labels.emplace(labels, detect::LoosePicture{name, digestOfPhoto(), nameIsShared.as<bool>()});
  if (!file.knows(name)) return val::undefined();
  job::Notices notices;
  const val boxes = arrayOf(search.boxesFor(photo(), notices));
  return object({{"path", file.pathOf(name)}, {"boxes", boxes}, {"notices", arrayOf(notices)}});
}

val boxFileText(const val& pictures) {
  std::vector<detect::BoxedPicture> all;
  for (const val& picture : emscripten::vecFromJSArray<val>(pictures)) {
    all.push_back({picture["path"].as<std::string>(), picture["width"].as<int>(), picture["height"].as<int>(),
                   boxesOf(picture["boxes"]), picture["sha256"].as<std::string>()});
  }
  return val(detect::boxFileText(all));
}

}  // namespace chaoscrypt::web
