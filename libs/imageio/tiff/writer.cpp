// Writes TIFF with libtiff, from strips that several threads have compressed. The directory comes first, so
// that a file that was cut short still has it.
#include "imageio/alpha.hpp"
#include "imageio/deflate.hpp"
#include "imageio/png/palette.hpp"
#include "imageio/tiff/libtiff.hpp"
#include "imageio/tiff/metadata.hpp"

namespace chaoscrypt::imageio {
namespace {

int sampleFormatOf(PixelFormat format) {
  if (format.isFloat()) return SAMPLEFORMAT_IEEEFP;
  const bool isSigned = format.fullScale() >> (8 * format.sampleBytes() - 1) == 0;
  return isSigned ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
}

/// False where libtiff knows the tag in another type.
bool setField(TIFF* tiff, std::uint16_t tag, TiffField field) {
  if (tag == TIFFTAG_XRESOLUTION || tag == TIFFTAG_YRESOLUTION)
    return TIFFSetField(tiff, tag,
                        static_cast<double>(field.numbers()[0]) / static_cast<double>(field.numbers()[1])) !=
           0;
  if (tag == TIFFTAG_RESOLUTIONUNIT || tag == TIFFTAG_PHOTOMETRIC)
    return TIFFSetField(tiff, tag, static_cast<int>(field.number())) != 0;
  const auto type = static_cast<TIFFDataType>(field.type);
  // libtiff takes fractions as floating point, and wider types only in BigTIFF.
  if (type == TIFF_RATIONAL || type == TIFF_SRATIONAL || type > TIFF_DOUBLE) return false;
  if (TIFFFindField(tiff, tag, TIFF_ANY) == nullptr) {
    const TIFFFieldInfo unknown{tag, TIFF_VARIABLE2,       TIFF_VARIABLE2, type, FIELD_CUSTOM, 1,
                                1,   const_cast<char*>("")};
    TIFFMergeFieldInfo(tiff, &unknown, 1);
  }
  const TIFFField* const known = TIFFFindField(tiff, tag, TIFF_ANY);
  if (known == nullptr || TIFFDataWidth(TIFFFieldDataType(known)) != TIFFDataWidth(type)) return false;
  const std::uint32_t count = field.count();
  field.value.push_back(0);
  if (TIFFFieldPassCount(known) != 0) return TIFFSetField(tiff, tag, count, field.value.data()) != 0;
  return TIFFFieldDataType(known) == TIFF_ASCII && TIFFSetField(tiff, tag, field.value.data()) != 0;
}

/// TIFF's horizontal predictor, in place.
template <class Word>
void subtractLeft(std::uint8_t* row, std::size_t size, std::size_t pixelBytes, Bytes& before) {
  before.assign(row, row + size);
  const std::uint8_t* const plain = before.data();
  for (std::size_t i = pixelBytes; i < size; i += sizeof(Word)) {
    Word value;
    Word left;
    std::memcpy(&value, plain + i, sizeof value);
    std::memcpy(&left, plain + i - pixelBytes, sizeof left);
    value -= left;
    std::memcpy(row + i, &value, sizeof value);
  }
}

Bytes stripOf(ConstImageView rows, bool premultiplied, bool predict) {
  const std::size_t rowBytes = rows.info.rowBytes();
  const auto subtract =
      rows.info.format.sampleBytes() == 1 ? subtractLeft<std::uint8_t> : subtractLeft<std::uint16_t>;
  Bytes strip(rowBytes * rows.info.height);
  Bytes scratch;
  for (int y = 0; y < rows.info.height; ++y) {
    std::uint8_t* const row = &strip[rowBytes * y];
    std::memcpy(row, rows.row(y), rowBytes);
    if (premultiplied) premultiply(row, rows.info);
    if (predict) subtract(row, rowBytes, rows.info.format.pixelBytes(), scratch);
  }
  return strip;
}

/// True of what came from a premultiplied file, unless it was edited or damaged since.
bool survivesPremultiplying(ConstImageView image) {
  for (int y = 0; y < image.info.height; ++y) {
    Bytes row = stripOf(image.rows(y, 1), true, false);
    if (!unpremultiply(row.data(), image.info) || !std::equal(row.begin(), row.end(), image.row(y)))
      return false;
  }
  return true;
}

}  // namespace

Omissions writeTiff(DraftFile& file, ConstImageView image, const Attachments& metadata,
                    const WriteOptions& options) {
  const PixelFormat format = image.info.format;
  const std::optional<IndexedImage> fewBits =
      format.layout == Layout::Gray ? toIndexed(image, metadata) : std::nullopt;
  const ConstImageView rows = fewBits ? fewBits->rows.view() : image;
  const bool deflate = options.compressedRows > 0 || !options.tagged;
  const bool predict =
      options.compressedRows > 0 && !fewBits && !format.isFloat() && format.sampleBytes() <= 2;
  std::uint64_t mostBytes = rows.info.rowBytes() * rows.info.height;
  for (const auto& entry : metadata) mostBytes += entry.second.size();
  const bool big = mostBytes > 4'000'000'000;  // Leaves 7% for the directory, and for deflate's worst case.

  Omissions omitted;
  TiffDirectory directory = tiffDirectoryFor(metadata, format, omitted);
  bool premultiplied =
      format.hasAlpha() && directory.fields[TIFFTAG_EXTRASAMPLES].numbers().back() == EXTRASAMPLE_ASSOCALPHA;
  if (premultiplied && !survivesPremultiplying(image)) {
    premultiplied = false;
    directory.fields[TIFFTAG_EXTRASAMPLES].value.end()[-2] = EXTRASAMPLE_UNASSALPHA;
  }

  errno = 0;
  const Libtiff owner(file.descriptor(), big ? "wl8" : "wl");
  TIFF* const tiff = owner.get();
  const auto check = [&](bool succeeded) {
    if (succeeded) return;
    requireNoShortage();
    if (errno != 0) throw systemFailure(file.name(), "written");
    throw FileError(file.name(), "cannot be written: " + owner.fault + ".");
  };
  check(tiff != nullptr);
  const auto set = [&](std::uint32_t tag, auto value) { check(TIFFSetField(tiff, tag, value) != 0); };
  set(TIFFTAG_IMAGEWIDTH, image.info.width);
  set(TIFFTAG_IMAGELENGTH, image.info.height);
  set(TIFFTAG_BITSPERSAMPLE, fewBits ? fewBits->bits : static_cast<int>(8 * format.sampleBytes()));
  set(TIFFTAG_SAMPLESPERPIXEL, static_cast<int>(format.channels()));
  set(TIFFTAG_SAMPLEFORMAT, sampleFormatOf(format));
  set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  set(TIFFTAG_ROWSPERSTRIP, stripRows(rows.info));
  set(TIFFTAG_COMPRESSION, deflate ? COMPRESSION_ADOBE_DEFLATE : COMPRESSION_NONE);
  if (predict) set(TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
  for (const auto& [tag, field] : directory.fields) {
    if (!setField(tiff, tag, field)) omitted.push_back("a field " + std::to_string(tag));
  }

  // libtiff appends what it writes, and takes only the EXIF fields that it knows. So these go before it.
  file.write(options.mark);
  file.write(Bytes(file.size() % 2));
  for (const auto& [pointer, fields] :
       {std::pair{TIFFTAG_EXIFIFD, &directory.exif}, std::pair{TIFFTAG_GPSIFD, &directory.gps}}) {
    if (fields->empty()) continue;
    set(pointer, file.size());
    file.write(encodeTiffFields(*fields, file.size(), big));
  }
  errno = 0;
  check(TIFFWriteCheck(tiff, 0, "") != 0 && TIFFCheckpointDirectory(tiff) != 0);
  std::uint32_t number = 0;
  encodeStrips(
      rows.info, options,
      [&](int first, int count, int compressed) {
        Bytes strip = stripOf(rows.rows(first, count), premultiplied, predict);
        return deflate ? deflateBlock(strip, compressed * rows.info.rowBytes()) : std::move(strip);
      },
      [&](Bytes& strip) {
        check(TIFFWriteRawStrip(tiff, number++, strip.data(), static_cast<tmsize_t>(strip.size())) >= 0);
        file.wrote(strip.size());
      });
  check(TIFFWriteDirectory(tiff) != 0);  // Over the first, which has the same size.
  return omitted;
}

}  // namespace chaoscrypt::imageio
