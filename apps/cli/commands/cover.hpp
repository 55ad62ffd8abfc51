// The part of each picture that --region and --mask ask to hide.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "imageio/image_reader.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::apps::cli {

class Cover {
 public:
  static Options options();
  /// Reads the mask, and says how much it covers.
  explicit Cover(const Arguments& arguments);

  /// The whole picture if no option was given. Throws BadArgument if one of them misses this picture. An
  /// empty region asks that the file be passed through as it is.
  Region regionFor(const std::string& path, const imageio::Picture& picture) const;
  /// What can still show of a region of this picture; usually nothing.
  std::string warningFor(const imageio::Picture& picture) const;
  /// Equal for two runs only if they ask for the same.
  std::string identity() const;

 private:
  std::vector<Rect> rects_;
  std::optional<Region> mask_;
  bool exactRects_;
  bool exactMask_;
};

}  // namespace chaoscrypt::apps::cli
