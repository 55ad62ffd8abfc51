// Between a TIFF file's fields and a picture's metadata.
#pragma once

#include "imageio/decoder.hpp"
#include "imageio/encoder.hpp"
#include "imageio/metadata/tiff_directory.hpp"

namespace chaoscrypt::imageio {

/// The attachment kTiffFields keeps what no other format holds: georeferencing, and channels that are not
/// plain colours and alpha.
Description describeTiff(TiffDirectory directory, PixelFormat pixels);

/// Every field of a file with these pixels but for their size and storage. A sender's metadata cannot make it
/// give other pixels.
TiffDirectory tiffDirectoryFor(const Attachments& metadata, PixelFormat pixels, Omissions& omitted);

}  // namespace chaoscrypt::imageio
