#pragma once

#include "formats/decoder.hpp"

namespace chaoscrypt::cli {

enum class PngReading : std::uint8_t {
  Fast,       ///< May hold a second copy of the picture for a while.
  Streaming,  ///< The pixels alone, by libpng, a row at a time unless the file is interlaced.
  Lenient,    ///< The same, past checksums that fail.
};

Description decodePng(const InputFile& file, const RowSink& sink, PngReading reading);

}  // namespace chaoscrypt::cli
