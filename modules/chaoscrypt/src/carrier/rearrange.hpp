#pragma once

#include "carrier/reading.hpp"

namespace chaoscrypt {

/// Whether the image already lies in memory as its writer left it.
bool isAsWritten(const ImageInfo& seen, const FoundTrailer& found);

/// Undoes the reading's changes into `written`. Returns what was lost on the way, in words, or null.
const char* rearrange(ConstImageView seen, const FoundTrailer& found, ImageView written, int threads);

}  // namespace chaoscrypt
