// Reads and changes an EXIF block.
#pragma once

#include "chaoscrypt/envelope.hpp"
#include "imageio/metadata/tiff_directory.hpp"

/// PNG and JPEG hold EXIF as one block. In a TIFF file its fields stand among those that describe the pixels.
namespace chaoscrypt::imageio {

/// 1 if the metadata gives none.
int exifOrientation(const Attachments& metadata);
/// Changes that one value in place, so that a maker's notes keep their offsets.
void resetExifOrientation(Attachments& metadata);

/// Without the fields that say how pixels are stored.
TiffDirectory descriptiveFields(TiffDirectory directory);
/// The descriptiveFields() of a TIFF file as an EXIF block; empty if it has none.
Bytes exifBlockOf(const TiffDirectory& directory);

/// Sets the resolution that these fields give, if any.
void takeResolution(TiffFields fields, Attachments& metadata);

}  // namespace chaoscrypt::imageio
