#pragma once

#include "chaoscrypt/error.hpp"
#include "chaoscrypt/image.hpp"

namespace chaoscrypt {

/// Checks memory that a caller gave for a result.
inline void requireFit(ConstImageView result, const ImageInfo& wanted) {
  validate(result);
  if (result.info == wanted) return;
  throw Error(ErrorCode::BadArgument,
              "the result is " + wanted.name() + ", and the memory for it is " + result.info.name() + ".");
}

inline ImageAllocator allocatorFor(Image& image) {
  return [&image](const ImageInfo& info) {
    image = Image(info);
    return image.view();
  };
}

}  // namespace chaoscrypt
