#include "robust/availability.hpp"

#include "chaoscrypt/error.hpp"
#include "chaoscrypt/robust.hpp"

namespace chaoscrypt {

bool haveRobust() {
#ifdef CHAOSCRYPT_HAVE_ROBUST
  return true;
#else
  return false;
#endif
}

bool robustSupports(PixelFormat format) {
  return format.valid() && (format.sample == Sample::U8 || format.sample == Sample::U16) &&
         format.layout != Layout::Cmyk;
}

void robust::requireLibraries() {
  if (haveRobust()) return;
  throw Error(ErrorCode::BadArgument,
              "this is the robust form, which survives JPEG, and this build can neither make nor open it. "
              "Build chaoscrypt with libwebp and libfec.");
}

}  // namespace chaoscrypt
