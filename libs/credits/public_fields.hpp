// Picks the few fields of a picture's metadata that its publisher wants to show.
#pragma once

#include <array>
#include <set>
#include <string>

#include "chaoscrypt/envelope.hpp"

namespace chaoscrypt::credits {

/// credit is the creator, the credit line, the source and the copyright. rights is the copyright and the
/// terms of use. panorama is what a 360-degree viewer needs.
inline constexpr std::array kPublicFieldNames{"credit", "caption",  "headline", "date",      "keywords",
                                              "rights", "alt-text", "panorama", "resolution"};

/// By their names.
using PublicFields = std::set<std::string>;

/// From names with commas between them. Throws BadArgument for one that is not known.
PublicFields publicFieldsNamed(std::string_view list);

/// New EXIF, IPTC and XMP blocks that hold those fields alone, each in the block that it came from. A PNG's
/// texts go into EXIF, which JPEG has a place for.
Attachments publicPart(const Attachments& metadata, const PublicFields& fields);

}  // namespace chaoscrypt::credits
