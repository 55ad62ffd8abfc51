// Carries XMP's structures between a packet and the tags that GIMP holds.
#pragma once

#include <gexiv2/gexiv2.h>

#include <string>

namespace chaoscrypt::plugin {

/// It reorders the tags. Throws rather than leave one out.
std::string xmpPacketOf(GExiv2Metadata* metadata);

/// After GIMP has read a packet, which keeps only the last of a field's languages or values.
void restoreFields(GExiv2Metadata* metadata, const std::string& packet);

}  // namespace chaoscrypt::plugin
