// What the writers of the file formats share.
#pragma once

#include <algorithm>
#include <climits>
#include <string>
#include <vector>

#include "chaoscrypt/cpu.hpp"
#include "chaoscrypt/envelope.hpp"
#include "chaoscrypt/image.hpp"
#include "files/draft_file.hpp"
#include "imageio/jpeg/device_codec.hpp"

namespace chaoscrypt::imageio {

struct WriteOptions {
  /// The rows from here on are stored as they are. Noise does not shrink, and trying takes longer than all
  /// else; and a footer must outlive damage to the rows before it.
  int compressedRows = INT_MAX;
  int threads = 1;
  bool tagged = false;  ///< The cipher's tags protect every pixel, so a TIFF needs no checksums.
  std::string mark{};   ///< Bytes to put near the start of the file, where no reader minds them.
};

/// A strip is compressed without the others, so damage stays inside it. It fits in the second-level cache,
/// unless one row does not, and is a small part of the picture.
inline int stripRows(const ImageInfo& image) {
  const int share = std::min(image.height, std::max(8, image.height / 32));
  return static_cast<int>(std::clamp<std::size_t>((256U << 10) / image.rowBytes(), 1, share));
}

/// Calls `encode(firstRow, rows, compressedRows)` for each strip, several at a time, and `write` with the
/// results in order.
template <class Encode, class Write>
void encodeStrips(const ImageInfo& image, const WriteOptions& options, Encode encode, Write write) {
  const int rows = stripRows(image);
  const std::size_t strips = (image.height + rows - 1) / rows;
  const std::size_t round = options.compressedRows > 0 ? std::size_t{8} * options.threads : 1;
  for (std::size_t first = 0; first < strips; first += round) {
    std::vector<decltype(encode(0, 0, 0))> results(std::min(round, strips - first));
    inParallel(results.size(), options.threads, [&](std::size_t i) {
      const int y = static_cast<int>(first + i) * rows;
      const int count = std::min(rows, image.height - y);
      results[i] = encode(y, count, std::clamp(options.compressedRows - y, 0, count));
    });
    for (auto& result : results) write(result);
  }
}

bool fitsPng(PixelFormat format);

/// What a format has no place for, in words.
using Omissions = std::vector<std::string>;

/// Without metadata or a mark, the file has only the chunks IHDR, IDAT and IEND.
Omissions writePng(DraftFile& file, ConstImageView image, const Attachments& metadata,
                   const WriteOptions& options);
/// One page in strips, as BigTIFF where it could pass 4 GB.
Omissions writeTiff(DraftFile& file, ConstImageView image, const Attachments& metadata,
                    const WriteOptions& options);
/// Gray or RGB of 8 or 16 bits, with the metadata's EXIF, XMP, IPTC records and resolution. What is
/// transparent becomes white. From quality 90 on, colour is not subsampled. The bytes are checked by reading
/// them back.
void writeJpeg(DraftFile& file, ConstImageView image, int quality, std::string_view mark = "",
               const Attachments& metadata = {});
/// The file that writeJpeg() would make of a picture on a GPU, but for its encoder's rounding. Empty if the
/// GPU cannot make it. `name` is for messages.
Bytes encodeJpeg(DevicePicture& picture, int quality, const Attachments& metadata, const std::string& name);
/// As writeJpeg(), for an image that was decoded from a JPEG, and changed in parts. `oldPixels` is what that
/// file gave, or its top left part. Where the image still equals them, it keeps the old coefficients.
void writeJpegOver(DraftFile& file, ConstImageView image, int quality, std::string_view mark,
                   const InputFile& oldFile, ConstImageView oldPixels);

}  // namespace chaoscrypt::imageio
