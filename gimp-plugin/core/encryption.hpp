#pragma once

#include "chaoscrypt/cipher.hpp"
#include "core/keys.hpp"
#include "core/picture.hpp"
#include "core/progress.hpp"

namespace chaoscrypt::plugin {

/// The defaults are what a script gets.
struct Choices {
  bool inPlace = false;
  bool snap = true;
  /// GIMP's PNG export blackens transparent pixels, so their colours come back only if they are covered.
  bool coverHiddenColours = true;
  /// The robust form always snaps. Only the exact form covers hidden colours.
  Form form = Form::Exact;
};

struct Coverage {
  Region region;
  bool hasHiddenColours = false;  ///< Outside the selection.
};

/// The pixels that will be covered. Throws if there are none, or if the choices do not suit the picture.
Coverage coverage(const Source& source, const Choices& choices);

/// The cipher image, on a canvas of its own size.
Picture encrypt(const Source& source, const Keys& keys, const Choices& choices, Notices& notices,
                Progress& progress);

}  // namespace chaoscrypt::plugin
