#include "imageio/image_writer.hpp"

#include "files/path_text.hpp"
#include "imageio/image_reader.hpp"
#include "imageio/metadata/blocks.hpp"

namespace chaoscrypt::imageio {

std::optional<OutputFormat> formatOfName(const std::string& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".png") return OutputFormat::Png;
  if (extension == ".tif" || extension == ".tiff") return OutputFormat::Tiff;
  if (extension == ".jpg" || extension == ".jpeg") return OutputFormat::Jpeg;
  return std::nullopt;
}

const char* extensionFor(OutputFormat format) {
  if (format == OutputFormat::Jpeg) return ".jpg";
  return format == OutputFormat::Png ? ".png" : ".tif";
}

bool holdsExactly(OutputFormat format, PixelFormat pixels) {
  return format == OutputFormat::Tiff || (format == OutputFormat::Png && fitsPng(pixels));
}

Omissions writeImage(DraftFile& file, OutputFormat format, ConstImageView image, const Attachments& metadata,
                     const WriteOptions& options) {
  if (!holdsExactly(format, image.info.format)) {
    throw FileError(file.name(),
                    "this format cannot hold pixels of " + image.info.format.name() + " exactly.",
                    ErrorCode::BadArgument);
  }
  Omissions omitted = (format == OutputFormat::Png ? writePng : writeTiff)(file, image, metadata, options);
  if (!holdsPixels(file.readBack(), image)) file.refuseReadBack();
  // The last two say where a layer or a frame belongs, and are no part of a picture.
  for (const auto& [name, data] : metadata) {
    constexpr std::array kKnown{kIcc,     kExif,  kXmp,        kIptc,        kResolution,
                                kPalette, kTexts, kTiffFields, "gimp-layer", "video-frame"};
    if (std::count(kKnown.begin(), kKnown.end(), name) == 0 && !startsWith(name, "png:"))
      omitted.push_back("the attachment " + name);
  }
  return omitted;
}

}  // namespace chaoscrypt::imageio
