// Turns what was read from GIMP into the job's terms, and encrypts it in memory.
#pragma once

#include "core/keys.hpp"
#include "core/picture.hpp"
#include "core/progress.hpp"
#include "job/picture/hide.hpp"

namespace chaoscrypt::plugin {

/// The defaults are what a script gets.
struct Choices {
  bool inPlace = false;
  bool exactRegions = false;
  /// GIMP's PNG export blackens transparent pixels, so their colours come back only if they are covered.
  bool coverHiddenColours = true;
  job::HideOptions hiding;
};

/// `pixels` are the source's, or a copy of them.
job::Source inJobTerms(const Source& source, Image pixels);

/// Whether HideOptions::pixelsOnly makes a difference.
inline bool canLeaveOut(const Source& source, Form form) {
  return form == Form::Exact && source.origin.file && !source.origin.leftOut.empty();
}

/// Whether the key will give back the image's whole file.
bool sealsFile(const Source& source, const Choices& choices);

struct Plan {
  job::Source source;
  job::Covering covering;
  bool hasHiddenColours = false;  ///< Outside the selection.
  job::Notices notices{};
};

/// Throws if nothing would be covered, or if the choices do not suit the picture.
Plan planFor(const Source& source, Image pixels, const Choices& choices);

/// The cipher image, on a canvas of its own size.
Picture encrypt(Source source, const Keys& keys, const Choices& choices, Notices& notices,
                Progress& progress);

}  // namespace chaoscrypt::plugin
