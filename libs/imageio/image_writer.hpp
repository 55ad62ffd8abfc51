// Writes a picture, and checks it by reading it back.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "imageio/encoder.hpp"

namespace chaoscrypt::imageio {

enum class OutputFormat : std::uint8_t { Png, Tiff, Jpeg };

/// By the extension, in any letter case.
std::optional<OutputFormat> formatOfName(const std::string& path);
/// With its dot.
const char* extensionFor(OutputFormat format);
bool holdsExactly(OutputFormat format, PixelFormat pixels);

/// Writes PNG or TIFF, and checks every pixel by reading the file back. The caller commits it.
Omissions writeImage(DraftFile& file, OutputFormat format, ConstImageView image,
                     const Attachments& metadata = {}, const WriteOptions& options = {});

}  // namespace chaoscrypt::imageio
