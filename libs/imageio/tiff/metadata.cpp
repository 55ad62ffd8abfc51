#include "imageio/tiff/metadata.hpp"

#include <tiff.h>

#include <array>

#include "imageio/metadata/blocks.hpp"
#include "imageio/metadata/exif.hpp"

namespace chaoscrypt::imageio {
namespace {

/// GeoTIFF's scale, tie points, matrix and keys; GDAL's metadata and empty value; and a sensor's model.
constexpr std::array<std::uint16_t, 9> kPlaceTags{33550, 33922, 34264, 34735, 34736,
                                                  34737, 42112, 42113, 50844};

/// The tags that only say how the pixels are stored, or what can be read off them.
bool isStorageTag(std::uint16_t tag) {
  constexpr std::array<std::pair<int, int>, 13> kRanges{{{254, 259},
                                                         {262, 266},
                                                         {273, 274},
                                                         {277, 284},
                                                         {292, 293},
                                                         {296, 297},
                                                         {317, 317},
                                                         {320, 330},
                                                         {332, 334},
                                                         {338, 341},
                                                         {347, 347},
                                                         {512, 532},
                                                         {32995, 32998}}};
  return std::any_of(kRanges.begin(), kRanges.end(),
                     [tag](auto range) { return tag >= range.first && tag <= range.second; });
}

TiffField shorts(std::size_t count, std::uint64_t value) {
  return TiffField::of(TiffType::Short, std::vector(count, value));
}

/// A whole number of dots an inch comes back as such, where it gives the same number a metre.
TiffField perInch(std::uint64_t perMetre) {
  const std::uint64_t whole = (perMetre * 254 + 5000) / 10000;
  if ((whole * 10000 + 127) / 254 == perMetre || perMetre * 127 > UINT32_MAX)
    return TiffField::of(TiffType::Rational, {whole, 1});
  return TiffField::of(TiffType::Rational, {perMetre * 127, 5000});
}

void describeChannels(TiffFields kept, PixelFormat pixels, TiffFields& fields) {
  const bool bands = kept[TIFFTAG_PHOTOMETRIC].number() == PHOTOMETRIC_MINISBLACK && pixels.colours() == 3;
  fields[TIFFTAG_PHOTOMETRIC] = shorts(1, pixels.colours() == 1 || bands ? PHOTOMETRIC_MINISBLACK
                                          : pixels.colours() == 3        ? PHOTOMETRIC_RGB
                                                                         : PHOTOMETRIC_SEPARATED);
  std::vector<std::uint64_t> extra(bands ? 2 : 0, EXTRASAMPLE_UNSPECIFIED);
  if (pixels.hasAlpha()) {
    const std::vector<std::uint64_t> was = kept[TIFFTAG_EXTRASAMPLES].numbers();
    extra.push_back(was.empty() || was.back() > EXTRASAMPLE_ASSOCALPHA ? EXTRASAMPLE_UNASSALPHA : was.back());
  }
  if (!extra.empty()) fields[TIFFTAG_EXTRASAMPLES] = TiffField::of(TiffType::Short, extra);
}

void listOmissions(const Attachments& metadata, const TiffDirectory& exif, Omissions& omitted) {
  const auto has = [&metadata](const char* name) { return metadata.count(name) > 0; };
  if (!exif.next.empty()) omitted.emplace_back("the thumbnail");
  if (has(kCicp) || has("png:mDCV") || has("png:cLLI") ||
      ((has("png:gAMA") || has("png:cHRM")) && !has("png:sRGB") && !has(kIcc)))
    omitted.emplace_back("the colour description, which only PNG holds");
  if (has(kTexts)) omitted.emplace_back("comments");
  if (has("png:oFFs") || has("png:tIME") || has("png:sBIT") || has("png:bKGD"))
    omitted.emplace_back("PNG's own hints");
  if (blockOf(metadata, kPalette).size > 1) omitted.emplace_back("the palette's indices");
}

}  // namespace

Description describeTiff(TiffDirectory directory, PixelFormat pixels) {
  Description description;
  Attachments& metadata = description.metadata;
  TiffFields& fields = directory.fields;
  setBlock(metadata, kExif, exifBlockOf(directory));
  takeResolution(fields, metadata);
  description.orientation = static_cast<int>(fields[TIFFTAG_ORIENTATION].number());
  // Photoshop's resources hold the IPTC records too.
  for (const auto& [name, tag] :
       {std::pair{kIcc, TIFFTAG_ICCPROFILE}, std::pair{kXmp, TIFFTAG_XMLPACKET},
        std::pair{kIptc, TIFFTAG_RICHTIFFIPTC}, std::pair{kIptc, TIFFTAG_PHOTOSHOP}}) {
    const auto field = fields.extract(tag);
    if (!field) continue;
    Bytes value = field.mapped().value;
    // Writers call the records' bytes 32-bit numbers, and do not swap them.
    for (std::size_t at = 0;
         directory.bigEndian && field.mapped().type == TiffType::Long && at < value.size(); at += 4)
      std::reverse(&value[at], &value[at] + 4);
    if (tag == TIFFTAG_PHOTOSHOP && metadata.count(kIptc) > 0 &&
        ByteSpan(value).text().find("8BIM\x04\x04") == std::string_view::npos) {
      description.leaveOut("Photoshop's resources");
    } else {
      setBlock(metadata, name, value);
    }
  }

  TiffDirectory kept;
  for (const std::uint16_t tag : kPlaceTags) kept.fields.insert(fields.extract(tag));
  if (!kept.fields.empty() && description.orientation > 1) {
    kept.fields.clear();
    description.leaveOut("georeferencing, which would not fit the upright picture");
  }
  if (fields[TIFFTAG_PHOTOMETRIC].number() == PHOTOMETRIC_MINISBLACK && pixels.colours() == 3)
    kept.fields[TIFFTAG_PHOTOMETRIC] = fields[TIFFTAG_PHOTOMETRIC];
  const std::vector<std::uint64_t> extra = fields[TIFFTAG_EXTRASAMPLES].numbers();
  if (pixels.hasAlpha() && !extra.empty() && extra.back() != EXTRASAMPLE_UNASSALPHA)
    kept.fields[TIFFTAG_EXTRASAMPLES] = fields[TIFFTAG_EXTRASAMPLES];
  if (!kept.fields.empty()) setBlock(metadata, kTiffFields, encodeTiffBlock(kept));

  if (fields.erase(TIFFTAG_IMAGESOURCEDATA) > 0) description.leaveOut("Photoshop's layers");
  const TiffFields described = descriptiveFields(directory).fields;
  for (const auto& [tag, field] : fields) {
    if (isStorageTag(tag) || described.count(tag) > 0) continue;
    const bool colour =
        tag == TIFFTAG_TRANSFERFUNCTION || tag == TIFFTAG_WHITEPOINT || tag == TIFFTAG_PRIMARYCHROMATICITIES;
    description.leaveOut(colour ? "a colour description" : "a field " + std::to_string(tag));
  }
  return description;
}

TiffDirectory tiffDirectoryFor(const Attachments& metadata, PixelFormat pixels, Omissions& omitted) {
  TiffDirectory directory = descriptiveFields(readTiffDirectory(exifOf(metadata)));
  listOmissions(metadata, directory, omitted);
  TiffFields& fields = directory.fields;
  const auto put = [&fields](std::uint16_t tag, TiffType type, ByteSpan block) {
    if (block.size > 0) fields[tag] = {type, {block.begin(), block.end()}};
  };
  put(TIFFTAG_ICCPROFILE, TiffType::Undefined, blockOf(metadata, kIcc));
  put(TIFFTAG_XMLPACKET, TiffType::Byte, blockOf(metadata, kXmp));
  const ByteSpan iptc = iptcOf(metadata);
  startsWith(iptc, "8BIM") ? put(TIFFTAG_PHOTOSHOP, TiffType::Byte, iptc)
                           : put(TIFFTAG_RICHTIFFIPTC, TiffType::Undefined, iptc);
  if (const std::optional<Resolution> resolution = resolutionOf(metadata)) {
    fields[TIFFTAG_XRESOLUTION] = perInch(resolution->x);
    fields[TIFFTAG_YRESOLUTION] = perInch(resolution->y);
    fields[TIFFTAG_RESOLUTIONUNIT] = shorts(1, RESUNIT_INCH);
  }
  TiffFields kept = readTiffDirectory(blockOf(metadata, kTiffFields)).fields;
  for (const std::uint16_t tag : kPlaceTags) fields.insert(kept.extract(tag));
  describeChannels(std::move(kept), pixels, fields);
  return directory;
}

}  // namespace chaoscrypt::imageio
