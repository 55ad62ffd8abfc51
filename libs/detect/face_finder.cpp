#include "detect/face_finder.hpp"

#include "detect/faces/pyramid_finder.hpp"
#include "detect/modules.hpp"

namespace chaoscrypt::detect {
namespace {

constexpr Module kFaces{"faces", "chaoscryptOpenFaceFinder", "find faces", "OpenCV's dnn module"};

}  // namespace

bool canFindFaces() {
  return kFaces.isBuilt();
}

std::unique_ptr<FaceFinder> openFaceFinder(const std::string& modelPath) {
  std::unique_ptr<FaceFinder> finder;
  kFaces.load<decltype(chaoscryptOpenFaceFinder)>()(modelPath, finder);
  return finder;
}

}  // namespace chaoscrypt::detect
