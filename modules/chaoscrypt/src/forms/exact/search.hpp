// Finds the footer under any lossless change, and undoes that.
#pragma once

#include <optional>
#include <vector>

#include "chaoscrypt/carrier.hpp"

namespace chaoscrypt {

struct FoundTrailer {
  Reading reading;
  Trailer trailer;
};

struct TrailerSearch {
  std::optional<FoundTrailer> found;  ///< One that matches the image.
  std::optional<Trailer> misfit;      ///< One that is whole, but made for another size.
  int newerVersion = 0;
};

/// Tries every reading on the first copy of the trailer, and then, if `thorough`, on the second.
TrailerSearch searchTrailer(ConstImageView image, bool thorough);

/// Whether the trailer's magic number lies anywhere in the image's rows.
bool holdsMagic(ConstImageView image);

/// Whether the image already lies in memory as its writer left it.
bool isAsWritten(const ImageInfo& seen, const FoundTrailer& found);

/// Undoes the reading's changes into `written`. Returns what was lost on the way, in words, or null.
const char* rearrange(ConstImageView seen, const FoundTrailer& found, ImageView written, int threads);

}  // namespace chaoscrypt
