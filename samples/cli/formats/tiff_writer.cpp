#include "formats/tiff_writer.hpp"

#include <tiff.h>

#include "formats/deflate.hpp"
#include "formats/exif.hpp"
#include "formats/metadata.hpp"
#include "formats/palette.hpp"

namespace chaoscrypt::cli {
namespace {

TiffField shorts(std::size_t count, std::uint64_t value) {
  return TiffField::of(TiffType::Short, std::vector(count, value));
}

std::uint64_t sampleFormatOf(PixelFormat format) {
  if (format.isFloat()) return SAMPLEFORMAT_IEEEFP;
  const bool isSigned = format.fullScale() >> (8 * format.sampleBytes() - 1) == 0;
  return isSigned ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
}

void describePixels(TiffFields& fields, const ImageInfo& image, std::size_t bits) {
  const PixelFormat format = image.format;
  fields[TIFFTAG_IMAGEWIDTH] = TiffField::of(TiffType::Long, {static_cast<std::uint64_t>(image.width)});
  fields[TIFFTAG_IMAGELENGTH] = TiffField::of(TiffType::Long, {static_cast<std::uint64_t>(image.height)});
  fields[TIFFTAG_BITSPERSAMPLE] = shorts(format.channels(), bits);
  fields[TIFFTAG_PHOTOMETRIC] = shorts(1, format.colours() == 1   ? PHOTOMETRIC_MINISBLACK
                                          : format.colours() == 3 ? PHOTOMETRIC_RGB
                                                                  : PHOTOMETRIC_SEPARATED);
  fields[TIFFTAG_SAMPLESPERPIXEL] = shorts(1, format.channels());
  fields[TIFFTAG_PLANARCONFIG] = shorts(1, PLANARCONFIG_CONTIG);
  fields[TIFFTAG_SAMPLEFORMAT] = shorts(format.channels(), sampleFormatOf(format));
  if (format.hasAlpha()) fields[TIFFTAG_EXTRASAMPLES] = shorts(1, EXTRASAMPLE_UNASSALPHA);
}

TiffDirectory directoryOf(const Attachments& metadata) {
  TiffDirectory directory = descriptiveFields(readTiffDirectory(exifOf(metadata)));
  const auto put = [&directory](std::uint16_t tag, TiffType type, ByteSpan block) {
    if (block.size > 0) directory.fields[tag] = {type, {block.begin(), block.end()}};
  };
  put(TIFFTAG_ICCPROFILE, TiffType::Undefined, blockOf(metadata, kIcc));
  put(TIFFTAG_XMLPACKET, TiffType::Byte, blockOf(metadata, kXmp));
  if (const ByteSpan iptc = iptcOf(metadata); startsWith(iptc, "8BIM")) {
    put(TIFFTAG_PHOTOSHOP, TiffType::Byte, iptc);
  } else {
    put(TIFFTAG_RICHTIFFIPTC, TiffType::Undefined, iptc);
  }
  if (const std::optional<Resolution> resolution = resolutionOf(metadata)) {
    // A whole number of dots an inch comes back as such, where it gives the same number a metre.
    const auto perInch = [](std::uint64_t perMetre) {
      const std::uint64_t whole = (perMetre * 254 + 5000) / 10000;
      if ((whole * 10000 + 127) / 254 == perMetre || perMetre * 127 > UINT32_MAX)
        return TiffField::of(TiffType::Rational, {whole, 1});
      return TiffField::of(TiffType::Rational, {perMetre * 127, 5000});
    };
    directory.fields[TIFFTAG_XRESOLUTION] = perInch(resolution->x);
    directory.fields[TIFFTAG_YRESOLUTION] = perInch(resolution->y);
    directory.fields[TIFFTAG_RESOLUTIONUNIT] = shorts(1, RESUNIT_INCH);
  }
  return directory;
}

/// TIFF's horizontal predictor.
template <class Word>
void subtractLeft(const std::uint8_t* row, std::size_t size, std::size_t pixelBytes, std::uint8_t* deltas) {
  for (std::size_t i = pixelBytes; i < size; i += sizeof(Word)) {
    Word value;
    Word left;
    std::memcpy(&value, row + i, sizeof value);
    std::memcpy(&left, row + i - pixelBytes, sizeof left);
    value -= left;
    std::memcpy(deltas + i, &value, sizeof value);
  }
}

Bytes stripOf(ConstImageView rows, bool predict) {
  const std::size_t rowBytes = rows.info.rowBytes();
  const auto subtract =
      rows.info.format.sampleBytes() == 1 ? subtractLeft<std::uint8_t> : subtractLeft<std::uint16_t>;
  Bytes strip(rowBytes * rows.info.height);
  for (int y = 0; y < rows.info.height; ++y) {
    std::memcpy(&strip[rowBytes * y], rows.row(y), rowBytes);
    if (predict) subtract(rows.row(y), rowBytes, rows.info.format.pixelBytes(), &strip[rowBytes * y]);
  }
  return strip;
}

}  // namespace

void writeTiff(OutputFile& file, ConstImageView image, const Attachments& metadata,
               const WriteOptions& options) {
  const PixelFormat format = image.info.format;
  const std::optional<IndexedImage> fewBits =
      format.layout == Layout::Gray ? toIndexed(image, metadata) : std::nullopt;
  const ConstImageView rows = fewBits ? fewBits->rows.view() : image;
  const bool predict = options.compress && !fewBits && !format.isFloat() && format.sampleBytes() <= 2;
  std::uint64_t mostBytes = rows.info.rowBytes() * rows.info.height;
  for (const auto& entry : metadata) mostBytes += entry.second.size();
  const bool big = mostBytes > 4'000'000'000;  // Leaves 7% for the directory, and for deflate's worst case.

  file.write(encodeTiffHeader(0, big));
  std::vector<std::uint64_t> offsets;
  std::vector<std::uint64_t> sizes;
  encodeStrips(
      rows.info, options,
      [&](int first, int count) {
        Bytes strip = stripOf(rows.rows(first, count), predict);
        if (options.compress) strip = deflateBlock(strip);
        return strip;
      },
      [&](const Bytes& strip) {
        offsets.push_back(file.size());
        sizes.push_back(strip.size());
        file.write(strip);
      });
  file.write(Bytes(file.size() % 2));

  TiffDirectory directory = directoryOf(metadata);
  TiffFields& fields = directory.fields;
  describePixels(fields, image.info, fewBits ? fewBits->bits : 8 * format.sampleBytes());
  fields[TIFFTAG_COMPRESSION] = shorts(1, options.compress ? COMPRESSION_ADOBE_DEFLATE : COMPRESSION_NONE);
  if (predict) fields[TIFFTAG_PREDICTOR] = shorts(1, PREDICTOR_HORIZONTAL);
  fields[TIFFTAG_ROWSPERSTRIP] =
      TiffField::of(TiffType::Long, {static_cast<std::uint64_t>(stripRows(rows.info))});
  fields[TIFFTAG_STRIPOFFSETS] = TiffField::of(big ? TiffType::Long8 : TiffType::Long, offsets);
  fields[TIFFTAG_STRIPBYTECOUNTS] = TiffField::of(big ? TiffType::Long8 : TiffType::Long, sizes);
  file.rewrite(0, encodeTiffHeader(file.size(), big));
  file.write(encodeTiffDirectory(directory, file.size(), big));
}

}  // namespace chaoscrypt::cli
