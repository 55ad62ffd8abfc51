#include "job/picture/storing.hpp"

#include <algorithm>

#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/forms/robust.hpp"
#include "chaoscrypt/inspect.hpp"

namespace chaoscrypt::job {

void store(Image cipher, const Sealer& sealer, const std::string& context, const Storing& storing,
           DraftFile& file) {
  const Inspection found = inspect(cipher.view());
  if (storing.format != OutputFormat::Jpeg) {
    // Noise does not shrink, and the footer must outlive damage to the rows before it.
    const bool exact = found.form == Form::Exact;
    const bool mostlyNoise = found.region.pixelCount() > found.image.pixels() / 4 * 3;
    const int compressedRows = !exact ? INT_MAX : mostlyNoise ? 0 : found.image.height;
    imageio::writeImage(file, storing.format, cipher.view(), {},
                        {compressedRows, storing.threads, exact && found.region.isWhole(), storing.mark});
  } else {
    ConstImageView shown = storing.earlierPixels;
    shown.info.width = std::min(shown.info.width, found.image.width);
    shown.info.height = std::min(shown.info.height, found.image.height);
    storing.earlier != nullptr ? imageio::writeJpegOver(file, cipher.view(), kRobustJpegQuality, storing.mark,
                                                        *storing.earlier, shown)
                               : imageio::writeJpeg(file, cipher.view(), kRobustJpegQuality, storing.mark);
    cipher = imageio::readPicture(file.readBack(), {cipher.info().pixels()}).image;
  }
  try {
    Decryptor(sealer).decrypt(cipher.view(), {context, true, Recovery::Refuse, {storing.threads}});
  } catch (const Error& error) {
    if (error.code() != ErrorCode::Damaged) throw;
    file.refuseReadBack();
  }
}

}  // namespace chaoscrypt::job
