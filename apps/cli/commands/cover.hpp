// The part of each picture that is to be hidden: by --region and --mask, and by what a Search finds.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "detect/search.hpp"
#include "imageio/image_reader.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::apps::cli {

class Cover {
 public:
  static Options options();
  /// Reads the mask, and says how much it covers. A box file's entries are shared out among `jobs`.
  explicit Cover(const Arguments& arguments, const std::vector<Job>& jobs = {});

  /// The whole picture if no option was given. Throws if one of them misses this picture, or nothing is found
  /// in it. An empty region asks that the file be passed through as it is.
  Region regionFor(const std::string& path, const imageio::Picture& picture) const;
  /// What can still show of a region of this picture; usually nothing.
  std::string warningFor(const imageio::Picture& picture) const;
  /// Equal for two runs only if they ask for the same.
  std::string identity() const;

 private:
  enum class IfNone : std::uint8_t { Fail, Pass, Whole };

  Region given(const imageio::Picture& picture) const;
  Region withNothingFound(const std::string& name, const std::string& cause, Region given) const;

  std::vector<Rect> rects_;
  std::optional<Region> mask_;
  bool exactRects_;
  bool exactMask_;
  IfNone ifNone_;
  Search search_;
};

}  // namespace chaoscrypt::apps::cli
