#include "imageio/metadata/exif.hpp"

#include <tiff.h>

#include <algorithm>

#include "imageio/metadata/blocks.hpp"

namespace chaoscrypt::imageio {
namespace {

constexpr std::uint16_t kOrientation = 274;

}  // namespace

int exifOrientation(const Attachments& metadata) {
  const std::uint64_t value = readTiffDirectory(exifOf(metadata)).fields[kOrientation].number();
  return value >= 1 && value <= 8 ? static_cast<int>(value) : 1;
}

void resetExifOrientation(Attachments& metadata) {
  if (exifOrientation(metadata) == 1) return;
  const ByteSpan exif = exifOf(metadata);
  TiffDirectory directory = readTiffDirectory(exif);
  const TiffField& field = directory.fields[kOrientation];
  Bytes& block = metadata[kExif];
  std::uint8_t* const value = block.data() + (block.size() - exif.size) + field.position;
  // In either byte order and any width, the value is the first byte that is not zero.
  *std::find_if(value, value + field.value.size(), [](std::uint8_t byte) { return byte != 0; }) = 1;
}

TiffDirectory descriptiveFields(TiffDirectory directory) {
  // Document name, description, make, model, page name, software, date, artist, computer, rating, copyright,
  // and the five texts of Windows.
  constexpr std::array<std::uint16_t, 17> kTags{269,   270,   271,   272,   285,   305,   306,   315,  316,
                                                18246, 18249, 33432, 40091, 40092, 40093, 40094, 40095};
  TiffFields kept;
  for (const std::uint16_t tag : kTags) kept.insert(directory.fields.extract(tag));
  directory.fields = std::move(kept);
  return directory;
}

Bytes exifBlockOf(const TiffDirectory& directory) {
  const TiffDirectory kept = descriptiveFields(directory);
  if (kept.fields.empty() && kept.exif.empty() && kept.gps.empty()) return {};
  return encodeTiffBlock(kept);
}

void takeResolution(TiffFields fields, Attachments& metadata) {
  const std::vector<std::uint64_t> x = fields[TIFFTAG_XRESOLUTION].numbers();
  const std::vector<std::uint64_t> y = fields[TIFFTAG_YRESOLUTION].numbers();
  const std::uint64_t unit = fields[TIFFTAG_RESOLUTIONUNIT].number();
  if (x.size() != 2 || y.size() != 2 || x[1] == 0 || y[1] == 0 || unit == RESUNIT_NONE) return;
  setResolution(metadata, static_cast<double>(x[0]) / static_cast<double>(x[1]),
                static_cast<double>(y[0]) / static_cast<double>(y[1]),
                unit == RESUNIT_CENTIMETER ? 0.01 : 0.0254);
}

}  // namespace chaoscrypt::imageio
