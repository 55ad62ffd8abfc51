#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chaoscrypt/region.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::cli {

/// The part of each picture that --region and --mask ask to hide.
class Cover {
 public:
  static Options options();
  /// Reads the mask.
  explicit Cover(const Arguments& arguments);

  /// The whole picture if neither option was given. Throws BadArgument if one of them misses this picture.
  Region regionFor(const ImageInfo& picture) const;

 private:
  std::vector<Rect> rects_;
  std::optional<Region> mask_;
};

}  // namespace chaoscrypt::cli
