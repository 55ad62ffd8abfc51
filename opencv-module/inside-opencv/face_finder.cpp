// detect/finder.hpp for a module of an OpenCV build. That links dnn as any module does, and installs
// nothing that could be loaded later.
#include "detect/finder.hpp"

#include "chaoscrypt/error.hpp"
#include "detect/faces/pyramid_finder.hpp"
#include "detect/models.hpp"

namespace chaoscrypt::detect {

#ifdef CHAOSCRYPT_HAVE_DNN
constexpr bool kHaveDnn = true;
#else
constexpr bool kHaveDnn = false;
#endif

bool canFindFaces() {
  return kHaveDnn;
}

std::unique_ptr<Finder> openFaceFinder([[maybe_unused]] const std::string& modelPath) {
  std::unique_ptr<Finder> finder;
  if constexpr (kHaveDnn) {
    chaoscryptOpenFaceFinder(modelPath.empty() ? findModel(kFaceModel) : modelPath, finder);
    return finder;
  }
  throw Error(ErrorCode::System, "this OpenCV has no dnn module. Build it again with dnn and imgproc.");
}

}  // namespace chaoscrypt::detect
