#pragma once

#include "formats/decoder.hpp"

namespace chaoscrypt::cli {

/// Reads a TIFF of half floats or of 64-bit samples with libtiff, since libvips refuses or converts them. For
/// any other TIFF it returns false and does nothing. Adds to the description that survey() began.
bool decodeWideTiff(const InputFile& file, const RowSink& sink, Description& description);

}  // namespace chaoscrypt::cli
