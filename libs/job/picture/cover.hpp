// Which pixels of a picture are hidden: what was asked for, and how far that grows.
#pragma once

#include <functional>
#include <optional>

#include "detect/box.hpp"
#include "job/picture/notice.hpp"
#include "job/picture/source.hpp"

namespace chaoscrypt::job {

/// What happens to a picture in which a search finds nothing.
enum class IfNone { Fail, Pass, Whole };

struct Cover {
  std::vector<Rect> rects;
  std::optional<Region> mask;
  /// Gives the boxes that finders or labels have for a picture.
  std::function<std::vector<detect::Box>(const Source&, Notices&)> search;
  std::string searchIdentity;  ///< Equal for two searches only if they look for the same.
  IfNone ifNone = IfNone::Fail;
  bool exactRects = false;  ///< Rectangles and boxes do not grow.
  bool exactMask = false;

  /// A selection of separate rectangles spells nothing, and grows as typed ones do. Any other is a mask.
  static Cover ofSelection(const Region& selection);

  /// Equal for two covers only if they ask for the same.
  std::string identity() const;
};

/// The whole picture if the cover names nothing. Throws if a part of it misses the picture, or if nothing is
/// found. It is empty only for IfNone::Pass.
Region regionFor(const Cover& cover, const Source& source, Notices& notices);

enum class MaskHides { Unsaid, Light, Dark };

/// What a picture marks. Throws BadArgument if that is nothing, or is ambiguous.
Region regionOfMask(ConstImageView mask, MaskHides hides);

}  // namespace chaoscrypt::job
