#pragma once

#include "formats/decoder.hpp"

namespace chaoscrypt::cli {

/// Looks at the structure of a file before libvips does, for what that would pass over or take long to
/// refuse: further pictures, a missing end, a huge size, and the EXIF fields of a TIFF.
Description survey(const InputFile& file, FileType type, const RowSink& sink);

}  // namespace chaoscrypt::cli
