// PNG's chunks, to attachments and back.
#pragma once

#include "imageio/decoder.hpp"
#include "imageio/png/chunks.hpp"

namespace chaoscrypt::imageio {

/// Also reads the "Raw profile type" texts in which ImageMagick and GIMP keep EXIF, XMP and IPTC.
Description readPngMetadata(const InputFile& file, const PngLayout& layout);

/// The chunks that go before any palette; and the one that goes after it.
void writePngMetadata(DraftFile& file, const PngHeader& header, const Attachments& metadata);
void writePngBackground(DraftFile& file, const PngHeader& header, const Attachments& metadata);

}  // namespace chaoscrypt::imageio
