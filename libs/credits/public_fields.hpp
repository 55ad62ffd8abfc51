// Picks the few fields of a picture's metadata that its publisher wants to show.
#pragma once

#include "chaoscrypt/envelope.hpp"

namespace chaoscrypt::credits {

struct PublicFields {
  bool credit = false;  ///< Creator, credit line, source and copyright.
  bool caption = false;
  bool resolution = false;
};

/// New EXIF, IPTC and XMP blocks that hold those fields alone, each in the block that it came from. A PNG's
/// texts go into EXIF, which JPEG has a place for.
Attachments publicPart(const Attachments& metadata, const PublicFields& fields);

}  // namespace chaoscrypt::credits
