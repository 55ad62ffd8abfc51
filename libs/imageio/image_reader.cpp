#include "imageio/image_reader.hpp"

#include <tiff.h>

#include <algorithm>
#include <cstring>

#include "chaoscrypt/limits.hpp"
#include "files/memory_room.hpp"
#include "files/output_file.hpp"
#include "imageio/jpeg/plain.hpp"
#include "imageio/metadata/blocks.hpp"
#include "imageio/metadata/tiff_directory.hpp"
#include "imageio/orientation.hpp"
#include "imageio/srgb.hpp"

namespace chaoscrypt::imageio {
namespace {

using namespace std::string_view_literals;

FileType requireType(const InputFile& file) {
  if (const std::optional<FileType> type = typeOf(file.bytesAt(0, 256))) return *type;
  throw UnreadableImage(file, UnreadableImage::Cause::NotAnImage,
                        file.size() == 0 ? "the file is empty"
                                         : "not a PNG, JPEG, TIFF, WebP, GIF, BMP, PNM, HEIC or AVIF image");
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
  refuseUnsupported(file, claim + ", and the limit" + forWhat + " is " + std::to_string(limit),
                    Remedy::RaisePixelLimit);
}

Description decode(const InputFile& file, FileType type, const RowSink& sink, Decoding decoding) {
  errno = 0;
  switch (type) {
    case FileType::Png:
      return decodePng(file, sink, decoding);
    case FileType::Jpeg:
      return decodeJpeg(file, sink);
    case FileType::Tiff:
      return decodeTiff(file, sink, decoding);
    case FileType::WebP:
      return decodeWebp(file, sink);
    case FileType::Gif:
      return decodeGif(file, sink);
    case FileType::Heif:
      return decodeHeif(file, sink);
    case FileType::Bmp:
      return decodeBmp(file, sink);
    case FileType::Pnm:
      break;
  }
  return decodePnm(file, sink);
}

}  // namespace

std::optional<FileType> typeOf(ByteSpan start) {
  const auto has = [head = start.text()](std::size_t offset, std::string_view magic) {
    return offset <= head.size() && head.substr(offset, magic.size()) == magic;
  };
  if (has(0, "\x89PNG") || has(12, "IHDR")) return FileType::Png;
  if (has(0, "\xff\xd8\xff")) return FileType::Jpeg;
  if (has(0, "II*\0"sv) || has(0, "MM\0*"sv) || has(0, "II+\0"sv) || has(0, "MM\0+"sv)) return FileType::Tiff;
  if (has(0, "RIFF") && has(8, "WEBP")) return FileType::WebP;
  if (has(0, "GIF87a") || has(0, "GIF89a")) return FileType::Gif;
  if (has(0, "BM") && has(15, "\0\0\0"sv)) return FileType::Bmp;
  if (isPnm(start)) return FileType::Pnm;
  for (const std::string_view brand : {"hei", "hev", "mif1", "msf1", "avif", "avis"}) {
    if (has(4, "ftyp") && has(8, brand)) return FileType::Heif;
  }
  return std::nullopt;
}

bool mustBeReadAlone(const std::string& path) try {
  return isMemoryLimited() && isFile(path) && typeOf(InputFile(path).bytesAt(0, 256)) == FileType::Heif;
} catch (const FileError&) {
  return false;
}

void Description::doubt(int width, int top, int rows) {
  if (rows <= 0) return;
  const Rect more{0, top, width, rows};
  if (!doubtful.empty() &&
      (doubtful.back().y + doubtful.back().height >= top || doubtful.size() == limits::kRectangles)) {
    doubtful.back() = hull(doubtful.back(), more);
  } else {
    doubtful.push_back(more);
  }
}

Picture readPicture(const InputFile& file, const ReadOptions& options) {
  Picture picture;
  picture.type = requireType(file);
  picture.fileBytes = file.size();
  Image& image = picture.image;
  const RowSink sink{
      [&](std::uint64_t width, std::uint64_t height) { admit(file, width, height, options.maxPixels); },
      [&](const ImageInfo& info) {
        image = Image();
        image = Image(info);
      },
      [&](int y, const std::uint8_t* pixels) {
        std::memcpy(image.view().row(y), pixels, image.info().rowBytes());
      }};
  Description& description = picture;
  try {
    description = decode(file, picture.type, sink, Decoding::Whole);
  } catch (const UnreadableImage& refusal) {
    if (refusal.cause() != UnreadableImage::Cause::Broken ||
        (picture.type != FileType::Png && picture.type != FileType::Tiff)) {
      throw;
    }
    if (!options.salvage) throw SalvageableImage(refusal);
    description = decode(file, picture.type, sink, Decoding::Salvage);
    description.damaged = true;
  }
  if (options.upright) turnUpright(image, description);
  return picture;
}

std::optional<Picture> readOnDevice(const InputFile& file, const ReadOptions& options,
                                    const CodecFor& codecFor) {
  if (!options.upright || typeOf(file.bytesAt(0, 256)) != FileType::Jpeg) return std::nullopt;
  Picture picture;
  picture.type = FileType::Jpeg;
  picture.fileBytes = file.size();
  const DeviceCodec* codec = nullptr;
  readPlainJpeg(file, {[&](int width, int height) {
                         admit(file, width, height, options.maxPixels);
                         codec = codecFor(width, height);
                         return codec != nullptr;
                       },
                       [&](const PlainJpeg& jpeg, Description description) {
                         static_cast<Description&>(picture) = std::move(description);
                         picture.onDevice =
                             codec->decode(jpeg, turnDescription(picture, jpeg.width, jpeg.height));
                       }});
  if (!picture.onDevice || picture.onDevice->showsFooter()) return std::nullopt;
  if (const ByteSpan profile = blockOf(picture.metadata, kIcc); profile.size > 0)
    picture.onDevice->mapColours({profile.begin(), profile.end()},
                                 [&] { return srgbTable(picture.metadata); });
  return picture;
}

bool reachesItsEnd(const InputFile& file) {
  const FileType type = requireType(file);
  if (type == FileType::Tiff) {
    TiffFields fields = readTiffDirectory(file).fields;
    const std::vector<std::uint64_t> offsets = fields[TIFFTAG_STRIPOFFSETS].numbers();
    const std::vector<std::uint64_t> sizes = fields[TIFFTAG_STRIPBYTECOUNTS].numbers();
    return !offsets.empty() && !sizes.empty() && file.holds(offsets.back(), sizes.back());
  }
  const std::string_view end = type == FileType::Png ? "IEND\xae\x42\x60\x82" : "\xff\xd9";
  return ByteSpan(file.bytesAt(file.size() - end.size(), end.size())).text() == end;
}

bool holdsPixels(const InputFile& file, ConstImageView pixels) {
  const auto require = [&file](bool same) {
    if (!same) refuseCorrupt(file, "other pixels");
  };
  int rows = 0;
  const RowSink sink{[&](std::uint64_t width, std::uint64_t height) {
                       require(width <= limits::kSide && height <= limits::kSide &&
                               width * height <= std::max<std::uint64_t>(4 * pixels.info.pixels(), 1U << 24));
                     },
                     [&](const ImageInfo& info) { require(info == pixels.info); },
                     [&](int y, const std::uint8_t* row) {
                       require(std::memcmp(pixels.row(y), row, pixels.info.rowBytes()) == 0);
                       rows = y + 1;
                     }};
  try {
    decode(file, requireType(file), sink, Decoding::Pixels);
  } catch (const UnreadableImage&) {
    return false;
  }
  return rows == pixels.info.height;
}

}  // namespace chaoscrypt::imageio
