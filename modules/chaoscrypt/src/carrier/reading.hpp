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

/// The footers that an image has, by what the first copy of its trailer says.
int countExactLayers(ConstImageView image);

/// Whether the trailer's magic number lies anywhere in the image's rows.
bool holdsMagic(ConstImageView image);

}  // namespace chaoscrypt
