// Takes apart the usual kind of JPEG for a GPU, which is given only what libjpeg has understood.
#pragma once

#include <optional>

#include "imageio/decoder.hpp"
#include "imageio/jpeg/device_codec.hpp"
#include "imageio/jpeg/libjpeg.hpp"

namespace chaoscrypt::imageio {

struct PlainSink {
  /// Called with the size as it is stored, before the scan is read.
  std::function<bool(int width, int height)> wants;
  /// The description is the one that decodeJpeg() gives if the data is sound.
  std::function<void(const PlainJpeg&, Description)> take;
};

/// Passes the file to the sink if it is plain. It throws only what decodeJpeg() would.
void readPlainJpeg(const InputFile& file, const PlainSink& sink);

/// Whether a file whose header has been read is of the kind that PlainJpeg describes.
bool isPlainKind(const jpeg_decompress_struct& jpeg);

/// For such a file after jpeg_start_decompress. It overwrites the scan in `file`, and moves libjpeg's source
/// past the end marker. None if a marker is missing, or out of place.
std::optional<PlainJpeg> takeApart(jpeg_decompress_struct& jpeg, Bytes& file);

}  // namespace chaoscrypt::imageio
