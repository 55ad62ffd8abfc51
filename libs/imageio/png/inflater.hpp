// The fast way to decode a plain PNG.
#pragma once

#include "imageio/decoder.hpp"
#include "imageio/png/chunks.hpp"

namespace chaoscrypt::imageio {

/// Decodes a PNG whose stored rows are the rows of `info`, with libdeflate. Through libpng alone, encrypting
/// a 24-megapixel photograph takes 1.6 times as long. False leaves the file to libpng, which also names any
/// fault in it.
bool inflatePlainPng(const InputFile& file, const PngLayout& layout, const ImageInfo& info,
                     const RowSink& sink);

}  // namespace chaoscrypt::imageio
