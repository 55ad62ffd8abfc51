#pragma once

#include "chaoscrypt/envelope.hpp"
#include "files/output_file.hpp"
#include "formats/strips.hpp"

namespace chaoscrypt::cli {

/// One page in strips, as BigTIFF where it could pass 4 GB. Unlike libvips, it writes EXIF and GPS fields,
/// and adds none of its own.
void writeTiff(OutputFile& file, ConstImageView image, const Attachments& metadata,
               const WriteOptions& options);

}  // namespace chaoscrypt::cli
