// The boxes that finders and labels give for each picture.
#pragma once

#include <memory>

#include "detect/box_file.hpp"
#include "detect/finder.hpp"
#include "job/picture/cover.hpp"

namespace chaoscrypt::job {

/// Any number of threads may use one at a time.
struct Search {
  bool isAsked() const { return !finders.empty() || labels; }

  /// Numbered, as they were found. Finders see it in sRGB. Throws BadArgument if the labels have no entry
  /// that fits it.
  std::vector<detect::Box> boxesFor(const Source& source, Notices& notices) const;

  /// Makes it the search of `cover`, which it must outlive.
  void addTo(Cover& cover) const;

  std::vector<std::unique_ptr<detect::Finder>> finders;
  detect::FindSettings settings;
  std::optional<detect::BoxFile> labels;
};

}  // namespace chaoscrypt::job
