#pragma once

#include "formats/decoder.hpp"

namespace chaoscrypt::cli {

/// JPEG, TIFF, WebP, GIF, HEIC, AVIF and BMP. Adds to the description that survey() began.
void decodeWithVips(const InputFile& file, FileType type, const RowSink& sink, Description& description);

}  // namespace chaoscrypt::cli
