// Makes an XMP packet of the tags that GIMP holds.
#pragma once

#include <gexiv2/gexiv2.h>

#include <string>

namespace chaoscrypt::plugin {

/// It reorders the tags. Throws rather than leave one out.
std::string xmpPacketOf(GExiv2Metadata* metadata);

}  // namespace chaoscrypt::plugin
