#include "formats/survey.hpp"

#include <tiff.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "formats/big_endian.hpp"
#include "formats/exif.hpp"
#include "formats/metadata.hpp"
#include "formats/palette.hpp"

namespace chaoscrypt::cli {
namespace {

using namespace std::string_view_literals;

template <class Number>
Number littleEndianAt(const InputFile& file, std::uint64_t offset) {
  if (!file.holds(offset, sizeof(Number))) refuseTruncated(file);
  Number number = 0;
  file.read(offset, &number, sizeof number);
  return number;
}

/// A multi-picture list (CIPA DC-007) has 16 bytes for each. Class 2 is a frame of a stereo pair or panorama;
/// the others are previews and gain maps, which nearly every phone adds.
void surveyPictureList(const InputFile& file, ByteSpan list, Description& description) {
  constexpr std::uint16_t kEntries = 0xb002;
  TiffDirectory directory = readTiffDirectory(list);
  const Bytes& entries = directory.fields[kEntries].value;
  for (std::size_t at = 16; at + 16 <= entries.size(); at += 16) {
    if (entries[at + (directory.bigEndian ? 1 : 2)] == 2)
      refuseUnsupported(file, "holds several pictures, and only the first would be kept");
    if (description.leftOut.empty()) description.leftOut = "a preview, gain map or other second picture";
  }
}

Description surveyJpeg(const InputFile& file) {
  constexpr std::uint8_t kApp1 = 0xe1;
  constexpr std::uint8_t kApp2 = 0xe2;
  constexpr std::uint8_t kStartOfScan = 0xda;
  Description description;
  bool extendedXmp = false;
  for (std::uint64_t offset = 2;;) {
    const Bytes head = file.bytesAt(offset, 4);
    if (head.size() < 4 || head[0] != 0xff || head[1] == kStartOfScan) break;
    const std::uint32_t size = loadBigEndian(&head[2], 2);
    const Bytes body =
        file.bytesAt(offset + 4, size > 2 && (head[1] == kApp1 || head[1] == kApp2) ? size - 2 : 0);
    const std::string_view text = ByteSpan(body).text();
    if (startsWith(body, "MPF\0"sv)) surveyPictureList(file, withoutPrefix(body, "MPF\0"sv), description);
    if (text.find("MotionPhoto=\"1\"") != std::string_view::npos ||
        text.find("MicroVideo=\"1\"") != std::string_view::npos)
      description.leftOut = "a video";
    extendedXmp = extendedXmp || startsWith(body, "http://ns.adobe.com/xmp/extension/\0"sv);
    offset += 2 + size;
  }
  if (extendedXmp) description.leftOut += description.leftOut.empty() ? "extended XMP" : ", and extended XMP";
  return description;
}

Description surveyTiff(const InputFile& file, const RowSink& sink) {
  TiffDirectory directory = readTiffDirectory(
      [&file](std::uint64_t offset, std::uint64_t count) { return file.bytesAt(offset, count); });
  Description description;
  setBlock(description.metadata, kExif, exifBlockOf(directory));
  TiffFields& fields = directory.fields;
  if (fields.count(TIFFTAG_SUBIFD) > 0)
    refuseUnsupported(file,
                      "holds several images, as a raw file or a pyramid does, and only one would be kept");
  if (fields.count(TIFFTAG_IMAGESOURCEDATA) > 0) description.leftOut = "Photoshop's layers";
  if (fields.count(TIFFTAG_IMAGEWIDTH) > 0)
    sink.admit(fields[TIFFTAG_IMAGEWIDTH].number(), fields[TIFFTAG_IMAGELENGTH].number());
  if (fields.count(TIFFTAG_TILEWIDTH) > 0)
    sink.admit(fields[TIFFTAG_TILEWIDTH].number(), fields[TIFFTAG_TILELENGTH].number());

  // Without the field, a sample has one bit.
  const std::uint64_t bits = std::max<std::uint64_t>(fields[TIFFTAG_BITSPERSAMPLE].number(), 1);
  const bool isFloat = fields[TIFFTAG_SAMPLEFORMAT].number() == SAMPLEFORMAT_IEEEFP;
  if ((bits & (bits - 1)) != 0 || bits > 64 || (isFloat && bits < 16)) {
    refuseUnsupported(file, "has " + std::to_string(bits) + (isFloat ? "-bit float" : "-bit") +
                                " samples, which cannot be read exactly");
  }
  if (fields[TIFFTAG_EXTRASAMPLES].number() == EXTRASAMPLE_ASSOCALPHA)
    refuseUnsupported(file, "has premultiplied alpha, and reading it would change its values");
  if (bits < 8) setPalette(description.metadata, static_cast<int>(bits), {}, {});
  return description;
}

void surveyBmp(const InputFile& file, const RowSink& sink) {
  if (littleEndianAt<std::uint32_t>(file, 14) == 12)  // The oldest header.
    return sink.admit(littleEndianAt<std::uint16_t>(file, 18), littleEndianAt<std::uint16_t>(file, 20));
  const std::uint64_t width = littleEndianAt<std::uint32_t>(file, 18);
  const std::uint64_t height = std::abs(std::int64_t{littleEndianAt<std::int32_t>(file, 22)});
  sink.admit(width, height);
  const auto compression = littleEndianAt<std::uint32_t>(file, 30);
  const std::uint64_t rowBytes = (width * littleEndianAt<std::uint16_t>(file, 28) + 31) / 32 * 4;
  const bool plain = compression == 0 || compression == 3;
  if (!file.holds(littleEndianAt<std::uint32_t>(file, 10),
                  plain ? rowBytes * height : littleEndianAt<std::uint32_t>(file, 34))) {
    refuseTruncated(file);
  }
}

/// An auxiliary picture names its kind in a box "auxC", after 4 bytes of version and flags. Only alpha is
/// read.
bool hasUnreadAuxiliary(std::string_view meta) {
  constexpr std::array kAlpha{"urn:mpeg:hevc:2015:auxid:1\0"sv, "urn:mpeg:avc:2015:auxid:1\0"sv,
                              "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha\0"sv};
  constexpr std::string_view kBox = "auxC\0\0\0\0"sv;
  for (std::size_t at = meta.find(kBox); at != std::string_view::npos; at = meta.find(kBox, at + 1)) {
    const auto named = [&](std::string_view kind) {
      return meta.substr(at + kBox.size(), kind.size()) == kind;
    };
    if (std::none_of(kAlpha.begin(), kAlpha.end(), named)) return true;
  }
  return false;
}

Description surveyHeif(const InputFile& file) {
  Description description;
  for (std::uint64_t offset = 0; file.holds(offset, 8);) {
    const Bytes head = file.bytesAt(offset, 16);
    std::uint64_t size = loadBigEndian(head.data());
    if (size == 1 && head.size() == 16)
      size = std::uint64_t{loadBigEndian(&head[8])} << 32 | loadBigEndian(&head[12]);
    const std::string_view type = ByteSpan(head).text().substr(4, 4);
    if (type == "moov") refuseUnsupported(file, "is animated, and only one frame would be kept");
    if (!file.holds(offset, size) && (type == "mdat" || type == "meta")) refuseTruncated(file);
    if (size < 8 || !file.holds(offset, size)) break;
    if (type == "meta") {
      const Bytes meta = file.bytesAt(offset, size);
      if (hasUnreadAuxiliary(ByteSpan(meta).text())) description.leftOut = "a depth map, gain map or matte";
    }
    offset += size;
  }
  return description;
}

/// Walks the blocks to the trailer: libvips shows what there is of a frame that was cut off.
void surveyGif(const InputFile& file) {
  const auto byteAt = [&file](std::uint64_t offset) { return littleEndianAt<std::uint8_t>(file, offset); };
  const auto paletteBytes = [](std::uint8_t flags) { return (flags & 0x80) != 0 ? 6U << (flags & 7) : 0; };
  for (std::uint64_t offset = 13 + paletteBytes(byteAt(10)); byteAt(offset) != ';'; ++offset) {
    offset += byteAt(offset) == ',' ? 11 + paletteBytes(byteAt(offset + 9)) : 2;
    for (std::uint8_t size = byteAt(offset); size != 0; size = byteAt(offset)) offset += 1 + size;
  }
}

}  // namespace

Description survey(const InputFile& file, FileType type, const RowSink& sink) {
  if (type == FileType::Jpeg) return surveyJpeg(file);
  if (type == FileType::Tiff) return surveyTiff(file, sink);
  if (type == FileType::Heif) return surveyHeif(file);
  if (type == FileType::Bmp) surveyBmp(file, sink);
  if (type == FileType::Gif) surveyGif(file);
  if (type == FileType::WebP && !file.holds(8, littleEndianAt<std::uint32_t>(file, 4))) refuseTruncated(file);
  return {};
}

}  // namespace chaoscrypt::cli
