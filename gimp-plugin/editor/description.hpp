#pragma once

#include "api.hpp"
#include "core/picture.hpp"

/// An image's colour profile and metadata, as the attachments that the command line uses too.
namespace chaoscrypt::plugin {

inline constexpr double kMetresPerInch = 0.0254;

/// All but the XMP, which may be better taken from the image's file.
Attachments readDescription(api::Document image);
void addXmpOf(api::Document image, Attachments& description);

/// Equal for two images if nobody has edited the metadata or the resolution of either, though one may have
/// been turned, cropped or converted.
std::string metadataIdentity(api::Document image);

/// Replaces what the image has, without converting a pixel. A block that GIMP cannot read adds a notice.
void writeDescription(api::Document image, const Attachments& description, Notices& notices);

/// The curve that GIMP would give this picture, had it come from a file.
Curve displayCurve(const Picture& picture);

}  // namespace chaoscrypt::plugin
