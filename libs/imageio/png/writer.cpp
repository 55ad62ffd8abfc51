// Writes PNG in strips, each an IDAT chunk that depends on no other.
#include <tiff.h>

#include <cstdlib>
#include <cstring>

#include "imageio/big_endian.hpp"
#include "imageio/deflate.hpp"
#include "imageio/encoder.hpp"
#include "imageio/metadata/blocks.hpp"
#include "imageio/metadata/tiff_directory.hpp"
#include "imageio/png/chunks.hpp"
#include "imageio/png/metadata.hpp"
#include "imageio/png/palette.hpp"

namespace chaoscrypt::imageio {
namespace {

constexpr std::uint8_t kLeftFilter = 1;
constexpr std::uint8_t kPaethFilter = 4;

/// In 16 bits and without branches, so that the compiler does many bytes at a time.
void subtractPaeth(const std::uint8_t* row, const std::uint8_t* above, std::size_t size,
                   std::size_t pixelBytes, std::uint8_t* deltas) {
  for (std::size_t i = 0; i < pixelBytes; ++i) deltas[i] = row[i] - above[i];
  const auto distance = [](int difference) {
    return std::max(static_cast<std::int16_t>(difference), static_cast<std::int16_t>(-difference));
  };
  for (std::size_t i = pixelBytes; i < size; ++i) {
    const std::uint8_t left = row[i - pixelBytes];
    const std::uint8_t up = above[i];
    const std::uint8_t corner = above[i - pixelBytes];
    const std::int16_t toLeft = distance(up - corner);
    const std::int16_t toUp = distance(left - corner);
    const std::int16_t toCorner = distance(left + up - 2 * corner);
    const std::uint8_t other = toUp <= toCorner ? up : corner;
    deltas[i] = row[i] - (toLeft <= std::min(toUp, toCorner) ? left : other);
  }
}

/// Rows as PNG compresses them: each a filter type, then big-endian samples.
Bytes filteredRows(ConstImageView image, int first, int count, int predicted) {
  const std::size_t rowBytes = image.info.rowBytes();
  const bool wide = image.info.format.sample == Sample::U16;
  Bytes rows((rowBytes + 1) * count);
  Bytes deltas(predicted > 0 ? rowBytes : 0);
  const Bytes zeros(deltas.size());
  for (int y = first; y < first + count; ++y) {
    std::uint8_t* const stored = &rows[(rowBytes + 1) * (y - first)];
    const std::uint8_t* bytes = image.row(y);
    if (y < first + predicted) {
      // With nothing above, Paeth's prediction is the pixel to the left.
      stored[0] = y > first ? kPaethFilter : kLeftFilter;
      subtractPaeth(bytes, y > first ? image.row(y - 1) : zeros.data(), rowBytes,
                    image.info.format.pixelBytes(), deltas.data());
      bytes = deltas.data();
    }
    if (wide) {
      copySwapped(bytes, stored + 1, rowBytes);
    } else {
      std::memcpy(stored + 1, bytes, rowBytes);
    }
  }
  return rows;
}

Bytes headerOf(const ImageInfo& image, const std::optional<IndexedImage>& indexed) {
  const PixelFormat format = image.format;
  int colourType =
      (format.colours() == 3 ? PngHeader::kColour : 0) | (format.hasAlpha() ? PngHeader::kAlpha : 0);
  if (indexed && !indexed->colours.empty()) colourType = PngHeader::kIndexed;
  const int bits = indexed ? indexed->bits : static_cast<int>(8 * format.sampleBytes());
  Bytes header;
  appendBigEndian(header, image.width);
  appendBigEndian(header, image.height);
  for (const int field : {bits, colourType, 0, 0, 0}) header.push_back(static_cast<std::uint8_t>(field));
  return header;
}

}  // namespace

bool fitsPng(PixelFormat format) {
  return (format.sample == Sample::U8 || format.sample == Sample::U16) && format.layout != Layout::Cmyk;
}

Omissions writePng(DraftFile& file, ConstImageView image, const Attachments& metadata,
                   const WriteOptions& options) {
  const std::optional<IndexedImage> indexed = toIndexed(image, metadata);
  file.write(kPngSignature);
  const Bytes header = headerOf(image.info, indexed);
  writePngChunk(file, "IHDR", header);
  if (!options.mark.empty()) writePngChunk(file, "chAO", options.mark);
  writePngMetadata(file, PngHeader::of(header.data()), metadata);
  if (indexed && !indexed->colours.empty()) writePngChunk(file, "PLTE", indexed->colours);
  if (indexed && !indexed->alphas.empty()) writePngChunk(file, "tRNS", indexed->alphas);
  writePngBackground(file, PngHeader::of(header.data()), metadata);

  const ConstImageView rows = indexed ? indexed->rows.view() : image;
  ZlibFrame frame;
  writePngChunk(file, "IDAT", ZlibFrame::start());
  encodeStrips(
      rows.info, options,
      [&](int first, int count, int compressed) {
        return DeflatePiece::of(filteredRows(rows, first, count, indexed ? 0 : compressed),
                                compressed * (rows.info.rowBytes() + 1));
      },
      [&](const DeflatePiece& piece) {
        frame.add(piece);
        writePngChunk(file, "IDAT", piece.bytes);
      });
  writePngChunk(file, "IDAT", frame.end());
  writePngChunk(file, "IEND", {});
  // Without premultiplying, the picture is still the same.
  TiffFields fields = readTiffDirectory(blockOf(metadata, kTiffFields)).fields;
  if (fields[TIFFTAG_EXTRASAMPLES].value.empty() ||
      fields[TIFFTAG_EXTRASAMPLES].number() == EXTRASAMPLE_ASSOCALPHA)
    fields.erase(TIFFTAG_EXTRASAMPLES);
  if (fields.empty()) return {};
  return {"the georeferencing or the channels' meaning, which only TIFF holds"};
}

}  // namespace chaoscrypt::imageio
