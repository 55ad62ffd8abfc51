#pragma once

#include "chaoscrypt/cipher.hpp"
#include "core/picture.hpp"
#include "core/progress.hpp"

namespace chaoscrypt::plugin {

/// The defaults are what a script gets.
struct Choices {
  bool inPlace = false;
  bool snap = true;
  /// GIMP's PNG export blackens transparent pixels, so their colours come back only if they are covered.
  bool coverHiddenColours = true;
  /// The form that survives JPEG, and comes back lossy. It always snaps, and leaves hidden colours alone.
  Form form = Form::Exact;
};

struct Coverage {
  Region region;
  bool hasHiddenColours = false;  ///< Outside the selection.
};

/// The pixels that will be covered. Throws if there are none, or if the choices do not suit the picture.
Coverage coverage(const Source& source, const Choices& choices);

/// The cipher image, on a canvas of its own size.
Picture encrypt(const Source& source, const Key& key, const Choices& choices, Notices& notices,
                Progress& progress);

}  // namespace chaoscrypt::plugin
