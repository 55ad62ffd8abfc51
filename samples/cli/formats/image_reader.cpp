#include "formats/image_reader.hpp"

#include <algorithm>
#include <cstring>

#include "chaoscrypt/limits.hpp"
#include "formats/metadata.hpp"
#include "formats/orientation.hpp"
#include "formats/png_reader.hpp"
#include "formats/pnm_reader.hpp"
#include "formats/survey.hpp"
#include "formats/vips_reader.hpp"
#include "formats/wide_tiff_reader.hpp"

namespace chaoscrypt::cli {
namespace {

using namespace std::string_view_literals;

/// Only these formats reach a decoder: libvips would also try PDF, SVG and whatever ImageMagick reads.
FileType typeOf(const InputFile& file) {
  const Bytes bytes = file.bytesAt(0, 256);
  const auto has = [head = ByteSpan(bytes).text()](std::size_t offset, std::string_view magic) {
    return offset <= head.size() && head.substr(offset, magic.size()) == magic;
  };
  if (has(0, "\x89PNG")) return FileType::Png;
  if (has(0, "\xff\xd8\xff")) return FileType::Jpeg;
  if (has(0, "II*\0"sv) || has(0, "MM\0*"sv) || has(0, "II+\0"sv) || has(0, "MM\0+"sv)) return FileType::Tiff;
  if (has(0, "RIFF") && has(8, "WEBP")) return FileType::WebP;
  if (has(0, "GIF87a") || has(0, "GIF89a")) return FileType::Gif;
  if (has(0, "BM") && has(15, "\0\0\0"sv)) return FileType::Bmp;
  if (isPnm(bytes)) return FileType::Pnm;
  for (const std::string_view brand : {"hei", "hev", "mif1", "msf1", "avif", "avis"}) {
    if (has(4, "ftyp") && has(8, brand)) return FileType::Heif;
  }
  throw UnreadableImage(
      file, UnreadableImage::Cause::NotAnImage,
      bytes.empty() ? "the file is empty" : "not a PNG, JPEG, TIFF, WebP, GIF, BMP, PNM, HEIC or AVIF image");
}

/// Any file may claim 67 megapixels. Beyond that it needs a byte for each 1100 pixels, which even a blank
/// 8-bit PNG has, and beyond a gigapixel a byte for each pixel.
std::uint64_t defaultPixelLimit(std::uint64_t fileBytes) {
  if (fileBytes >= 1U << 30) return std::min(fileBytes, limits::kPixels);
  return std::clamp<std::uint64_t>(fileBytes * 1100, 1U << 26, 1U << 30);
}

void admit(const InputFile& file, std::uint64_t width, std::uint64_t height, std::uint64_t maxPixels) {
  const std::string claim = "claims " + std::to_string(width) + "x" + std::to_string(height) + " pixels";
  if (width == 0 || height == 0) refuseCorrupt(file, "it " + claim);
  if (std::max(width, height) > limits::kSide)
    refuseUnsupported(file, claim + ", and the limit for a side is " + std::to_string(limits::kSide));
  const std::uint64_t limit = maxPixels > 0 ? maxPixels : defaultPixelLimit(file.size());
  if (width * height <= limit) return;
  const std::string forWhat = maxPixels > 0 ? "" : " for a file of " + std::to_string(file.size()) + " bytes";
  refuseUnsupported(file, claim + ", and the limit" + forWhat + " is " + std::to_string(limit) +
                              ". If the picture is that large, raise the limit with --max-pixels");
}

Description decode(const InputFile& file, FileType type, const RowSink& sink, PngReading reading) {
  if (type == FileType::Png) return decodePng(file, sink, reading);
  if (type == FileType::Pnm) return decodePnm(file, sink);
  Description description = survey(file, type, sink);
  if (type != FileType::Tiff || !decodeWideTiff(file, sink, description))
    decodeWithVips(file, type, sink, description);
  return description;
}

}  // namespace

ReadOptions readOptionsFrom(const Arguments& arguments) {
  ReadOptions options;
  options.maxPixels = arguments.integer(kMaxPixelsOption.name, 1, limits::kPixels).value_or(0);
  return options;
}

Picture readPicture(const InputFile& file, const ReadOptions& options) {
  Picture picture;
  picture.type = typeOf(file);
  picture.fileBytes = file.size();
  Image& image = picture.image;
  const RowSink sink{
      [&](std::uint64_t width, std::uint64_t height) { admit(file, width, height, options.maxPixels); },
      [&](const ImageInfo& info) { image = about(file.name(), [&] { return Image(info); }); },
      [&](int y, const std::uint8_t* pixels) {
        std::memcpy(image.view().row(y), pixels, image.info().rowBytes());
      }};
  Description description =
      decode(file, picture.type, sink, options.ignoreChecksums ? PngReading::Lenient : PngReading::Fast);
  picture.metadata = std::move(description.metadata);
  picture.leftOut = std::move(description.leftOut);
  if (options.upright) turnUpright(image, picture.metadata, description.orientation);
  return picture;
}

bool holdsPixels(const InputFile& file, ConstImageView pixels) {
  const auto require = [&file](bool same) {
    if (!same) refuseCorrupt(file, "other pixels");
  };
  int rows = 0;
  const RowSink sink{[](std::uint64_t, std::uint64_t) {},
                     [&](const ImageInfo& info) { require(info == pixels.info); },
                     [&](int y, const std::uint8_t* row) {
                       require(std::memcmp(pixels.row(y), row, pixels.info.rowBytes()) == 0);
                       rows = y + 1;
                     }};
  try {
    decode(file, typeOf(file), sink, PngReading::Streaming);
  } catch (const UnreadableImage&) {
    return false;
  }
  return rows == pixels.info.height;
}

}  // namespace chaoscrypt::cli
