#pragma once

#include "core/picture.hpp"
#include "core/progress.hpp"
#include "editor/layers.hpp"

namespace chaoscrypt::plugin {

/// Throws unless the target is a layer whose size and pixels can be replaced.
void requireReplaceable(const Target& target);

/// What the user should know before the layer is encrypted in place.
Notices inPlaceWarnings(const Target& target);

/// Gives the layer and its image the picture's pixels, format, size and name, as one undo step. All checks
/// come before the first change. With `keepDescription`, the image's profile and metadata stay.
void replaceLayer(const Target& target, const Picture& picture, bool keepDescription, Notices& notices,
                  Progress& progress);

}  // namespace chaoscrypt::plugin
