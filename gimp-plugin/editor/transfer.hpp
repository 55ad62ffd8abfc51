#pragma once

#include "api.hpp"
#include "core/picture.hpp"
#include "core/progress.hpp"

/// Moves pixels between GIMP and the plug-in, in the drawable's own format.
namespace chaoscrypt::plugin {

/// An indexed drawable arrives as the RGB colours of its palette.
Image readPixels(api::Item drawable, Progress& progress);

/// Fills a drawable of the same size and format, and reads it back. It makes no undo step: GIMP's way to
/// make one, the shadow buffer, blends by the selection and obeys the active channels.
void writePixels(api::Item drawable, ConstImageView pixels, Progress& progress);

/// The wholly or partly selected pixels within `layer`, as a region of `frame`. None without a selection.
std::optional<Region> readSelection(api::Document image, const Rect& layer, const Rect& frame);

void select(api::Document image, const Region& region, GimpChannelOps operation = GIMP_CHANNEL_OP_REPLACE);

/// Throws if a call to GIMP failed.
void require(gboolean succeeded);

}  // namespace chaoscrypt::plugin
