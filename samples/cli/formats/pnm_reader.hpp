#pragma once

#include "formats/decoder.hpp"

/// PBM, PGM and PPM, as text or bytes, and PFM. libvips ignores their maximum value and any second image.
namespace chaoscrypt::cli {

bool isPnm(ByteSpan start);
/// Values are scaled from the file's maximum to 255 or 65535, which merges none of them.
Description decodePnm(const InputFile& file, const RowSink& sink);

}  // namespace chaoscrypt::cli
