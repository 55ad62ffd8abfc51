#pragma once

#include "chaoscrypt/envelope.hpp"
#include "files/output_file.hpp"
#include "formats/strips.hpp"

namespace chaoscrypt::cli {

bool fitsPng(PixelFormat format);
/// Without metadata, the file has only the chunks IHDR, IDAT and IEND.
void writePng(OutputFile& file, ConstImageView image, const Attachments& metadata,
              const WriteOptions& options);

}  // namespace chaoscrypt::cli
