#include "formats/image_writer.hpp"

#include "files/path_text.hpp"
#include "formats/image_reader.hpp"
#include "formats/png_writer.hpp"
#include "formats/tiff_writer.hpp"

namespace chaoscrypt::cli {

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

void writeImage(OutputFile& file, OutputFormat format, ConstImageView image, const Attachments& metadata,
                const WriteOptions& options) {
  if (!holdsExactly(format, image.info.format)) {
    throw Failure(Status::Usage, file.name() + ": this format cannot hold pixels of " +
                                     image.info.format.name() + " exactly.");
  }
  (format == OutputFormat::Png ? writePng : writeTiff)(file, image, metadata, options);
  if (!holdsPixels(file.readBack(), image)) file.refuseReadBack();
}

}  // namespace chaoscrypt::cli
