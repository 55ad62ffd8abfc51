// Between a TIFF file's fields and a picture's metadata.
#pragma once

#include "formats/decoder.hpp"
#include "formats/encoder.hpp"
#include "formats/tiff_directory.hpp"

namespace chaoscrypt::cli {

/// The attachment kTiffFields keeps what no other format holds: georeferencing, and channels that are not
/// plain colours and alpha.
Description describeTiff(TiffDirectory directory, PixelFormat pixels);

/// Every field of a file with these pixels but for their size and storage. A sender's metadata cannot make it
/// give other pixels.
TiffDirectory tiffDirectoryFor(const Attachments& metadata, PixelFormat pixels, Omissions& omitted);

}  // namespace chaoscrypt::cli
