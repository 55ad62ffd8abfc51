#include "formats/wide_tiff_reader.hpp"

#include <tiffio.h>

#include <algorithm>
#include <cmath>

#include "formats/metadata.hpp"

namespace chaoscrypt::cli {
namespace {

class WideTiff {
 public:
  explicit WideTiff(const InputFile& file) : file_(file) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    const auto keepQuiet = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keepQuiet, nullptr);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keepQuiet, nullptr);
    // "m": not mapped into memory.
    if (lseek(file.descriptor(), 0, SEEK_SET) == 0)
      tiff_.reset(TIFFFdOpenExt(file.descriptor(), "", "rm", options.get()));
  }

  std::optional<Sample> wideSample() const {
    if (!tiff_) return std::nullopt;
    const auto bits = field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const auto kind = field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    if (kind == SAMPLEFORMAT_IEEEFP && (bits == 16 || bits == 64))
      return bits == 16 ? Sample::F16 : Sample::F64;
    if (bits != 64 || (kind != SAMPLEFORMAT_INT && kind != SAMPLEFORMAT_UINT)) return std::nullopt;
    return kind == SAMPLEFORMAT_INT ? Sample::S64 : Sample::U64;
  }

  /// Counts the pages after the first that are marked as reduced, up to one that is not.
  int thumbnails() const {
    if (!tiff_ || TIFFLastDirectory(tiff_.get()) != 0) return 0;
    int count = 0;
    while (TIFFReadDirectory(tiff_.get()) != 0 &&
           field<std::uint32_t>(TIFFTAG_SUBFILETYPE) == FILETYPE_REDUCEDIMAGE)
      ++count;
    if (TIFFSetDirectory(tiff_.get(), 0) == 0) refuseCorrupt(file_, "its first page cannot be read");
    return count;
  }

  void read(Sample sample, int thumbnailCount, const RowSink& sink) const {
    if (static_cast<int>(TIFFNumberOfDirectories(tiff_.get())) > 1 + thumbnailCount)
      refuseUnsupported(file_, "has several pages, and only the first would be kept");
    const auto width = field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    const auto height = field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    sink.admit(width, height);
    const ImageInfo info{static_cast<int>(width), static_cast<int>(height), {sample, layout()}};
    sink.start(info);

    const bool tiled = TIFFIsTiled(tiff_.get()) != 0;
    const std::uint32_t blockWidth = tiled ? field<std::uint32_t>(TIFFTAG_TILEWIDTH) : width;
    const std::uint32_t blockHeight =
        std::min(height, field<std::uint32_t>(tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP));
    sink.admit(blockWidth, blockHeight);
    Image block({static_cast<int>(blockWidth), static_cast<int>(blockHeight), info.format});
    Image rows({info.width, static_cast<int>(blockHeight), info.format});
    for (std::uint32_t top = 0; top < height; top += blockHeight) {
      const ImageView band = rows.view().rows(0, static_cast<int>(std::min(blockHeight, height - top)));
      for (std::uint32_t left = 0; left < width; left += blockWidth) readBlock(left, top, block, band);
      for (int y = 0; y < band.info.height; ++y) sink.row(static_cast<int>(top) + y, band.row(y));
    }
  }

  void describe(Description& description) const {
    for (const auto& [name, tag] : {std::pair{kIcc, TIFFTAG_ICCPROFILE}, std::pair{kXmp, TIFFTAG_XMLPACKET},
                                    std::pair{kIptc, TIFFTAG_RICHTIFFIPTC}}) {
      std::uint32_t size = 0;
      void* data = nullptr;
      if (TIFFGetField(tiff_.get(), tag, &size, &data) != 0)
        setBlock(description.metadata, name, {data, size});
    }
    const auto unit = field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT);
    const auto perMetre = [&](std::uint32_t tag) {
      const double value = field<float>(tag) / (unit == RESUNIT_CENTIMETER ? 0.01 : 0.0254);
      return value > 0 && value < INT32_MAX ? static_cast<std::uint32_t>(std::lround(value)) : 0;
    };
    const Resolution resolution{perMetre(TIFFTAG_XRESOLUTION), perMetre(TIFFTAG_YRESOLUTION)};
    if (unit != RESUNIT_NONE && resolution.x > 0) setResolution(description.metadata, resolution);
    description.orientation = field<std::uint16_t>(TIFFTAG_ORIENTATION);
  }

 private:
  /// 0 if it is absent and has no default.
  template <class Value>
  Value field(std::uint32_t tag) const {
    Value value = 0;
    TIFFGetFieldDefaulted(tiff_.get(), tag, &value);
    return value;
  }

  Layout layout() const {
    const auto channels = field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    const auto colours = field<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
    if (colours == PHOTOMETRIC_SEPARATED && channels == 4) return Layout::Cmyk;
    if ((colours != PHOTOMETRIC_MINISBLACK && colours != PHOTOMETRIC_RGB) || channels < 1 || channels > 4)
      refuseUnsupported(file_, "its pixels are not up to 4 gray, RGB or CMYK values");
    return static_cast<Layout>(channels);
  }

  /// The strip or tile at this place, into its columns of `band`.
  void readBlock(std::uint32_t left, std::uint32_t top, Image& block, ImageView band) const {
    TIFF* const tiff = tiff_.get();
    const PixelFormat format = band.info.format;
    const bool planar = field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const std::size_t unit = planar ? format.sampleBytes() : format.pixelBytes();
    const std::size_t stride = block.info().width * unit;
    const auto size = static_cast<tmsize_t>(stride * band.info.height);
    const std::size_t columns = std::min<std::size_t>(block.info().width, band.info.width - left);
    std::uint8_t* const bytes = block.view().data;
    const auto planes = static_cast<std::uint16_t>(format.pixelBytes() / unit);
    for (std::uint16_t plane = 0; plane < planes; ++plane) {
      const tmsize_t got =
          TIFFIsTiled(tiff) != 0
              ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, plane), bytes, size)
              : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), bytes, size);
      if (got != size) refuseCorrupt(file_, "row " + std::to_string(top) + " does not decode");
      for (int y = 0; y < band.info.height; ++y) {
        for (std::size_t x = 0; x < columns; ++x)
          std::memcpy(band.at(left + x, y) + plane * unit, bytes + y * stride + x * unit, unit);
      }
    }
  }

  const InputFile& file_;
  std::unique_ptr<TIFF, decltype(&TIFFCleanup)> tiff_{nullptr,
                                                      TIFFCleanup};  // It leaves the descriptor open.
};

}  // namespace

bool decodeWideTiff(const InputFile& file, const RowSink& sink, Description& description) {
  const WideTiff tiff(file);
  description.thumbnails = tiff.thumbnails();
  const std::optional<Sample> sample = tiff.wideSample();
  if (!sample) return false;
  tiff.read(*sample, description.thumbnails, sink);
  tiff.describe(description);
  return true;
}

}  // namespace chaoscrypt::cli
