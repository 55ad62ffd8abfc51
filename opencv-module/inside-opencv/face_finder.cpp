// detect/face_finder.hpp for a module of an OpenCV build. That links dnn as any module does, and installs
// nothing that could be loaded later.
#include "detect/face_finder.hpp"

#include "chaoscrypt/error.hpp"
#include "detect/faces/pyramid_finder.hpp"

namespace chaoscrypt::detect {

#ifdef CHAOSCRYPT_HAVE_DNN
constexpr bool kHaveDnn = true;
#else
constexpr bool kHaveDnn = false;
#endif

bool canFindFaces() {
  return kHaveDnn;
}

std::unique_ptr<FaceFinder> openFaceFinder([[maybe_unused]] const std::string& modelPath) {
  std::unique_ptr<FaceFinder> finder;
  if constexpr (kHaveDnn) {
    chaoscryptOpenFaceFinder(modelPath, finder);
    return finder;
  }
  throw Error(ErrorCode::System, "this OpenCV has no dnn module. Build it again with dnn and imgproc.");
}

}  // namespace chaoscrypt::detect
