#pragma once

#include "formats/decoder.hpp"
#include "formats/png_chunks.hpp"

namespace chaoscrypt::cli {

/// Decodes a PNG whose stored rows are the rows of `info`, with libdeflate: libpng alone would take longer
/// than all the rest of an encryption. False leaves the file to libpng, which also names any fault in it.
bool inflatePlainPng(const InputFile& file, const PngLayout& layout, const ImageInfo& info,
                     const RowSink& sink);

}  // namespace chaoscrypt::cli
