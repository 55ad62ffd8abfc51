#include "detect/finder.hpp"

#include "detect/faces/pyramid_finder.hpp"
#include "detect/models.hpp"
#include "detect/modules.hpp"

namespace chaoscrypt::detect {
namespace {

constexpr Module kFaces{"faces", "chaoscryptOpenFaceFinder", "find faces", "OpenCV's dnn module"};

}  // namespace

bool canFindFaces() {
  return kFaces.isBuilt();
}

std::unique_ptr<Finder> openFaceFinder(const std::string& modelPath) {
  std::unique_ptr<Finder> finder;
  // Nobody is sent for a model that this build cannot run.
  auto* const open = kFaces.load<decltype(chaoscryptOpenFaceFinder)>();
  open(modelPath.empty() ? findModel(kFaceModel) : modelPath, finder);
  return finder;
}

}  // namespace chaoscrypt::detect
