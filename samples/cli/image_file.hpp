#pragma once

#include <string>

#include "chaoscrypt/image.hpp"
#include "output_file.hpp"

namespace chaoscrypt::cli {

Image readImage(const std::string& path);
/// As PNG or TIFF, by the file's extension.
void writeImage(ConstImageView image, OutputFile& file, bool compress);

}  // namespace chaoscrypt::cli
