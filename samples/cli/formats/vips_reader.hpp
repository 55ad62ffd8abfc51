#pragma once

#include "formats/decoder.hpp"

namespace chaoscrypt::cli {

/// JPEG, TIFF, WebP, GIF, HEIC, AVIF and BMP.
Description decodeWithVips(const InputFile& file, FileType type, const RowSink& sink);

}  // namespace chaoscrypt::cli
