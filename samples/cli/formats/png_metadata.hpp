#pragma once

#include "chaoscrypt/envelope.hpp"
#include "formats/png_chunks.hpp"

namespace chaoscrypt::cli {

/// Also reads the "Raw profile type" texts in which ImageMagick and GIMP keep EXIF, XMP and IPTC.
Attachments readPngMetadata(const InputFile& file, const PngLayout& layout);

/// The chunks that go between the header and any palette.
void writePngMetadata(OutputFile& file, const Attachments& metadata);

}  // namespace chaoscrypt::cli
