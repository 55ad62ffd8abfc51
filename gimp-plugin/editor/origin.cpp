#include "editor/origin.hpp"

#include <cstring>

#include "chaoscrypt/growth.hpp"
#include "chaoscrypt/inspect.hpp"
#include "core/translation.hpp"
#include "editor/description.hpp"
#include "editor/owned.hpp"
#include "editor/parasites.hpp"
#include "editor/reading.hpp"
#include "files/output_file.hpp"
#include "files/path_text.hpp"
#include "imageio/image_reader.hpp"
#include "imageio/image_writer.hpp"
#include "imageio/metadata/blocks.hpp"
#include "imageio/metadata/exif.hpp"
#include "imageio/orientation.hpp"

namespace chaoscrypt::plugin {
namespace {

constexpr const char* kLossyMark = "chaoscrypt-lossy";
/// GIMP's JPEG loader attaches it, and an XCF file keeps it.
constexpr const char* kJpegMark = "jpeg-settings";

bool equal(const Image& a, const Image& b) {
  return a.info() == b.info() &&
         std::memcmp(a.view().data, b.view().data, a.info().rowBytes() * a.info().height) == 0;
}

enum class Likeness { Changed, Upright, Sideways };

/// GIMP's dirty flag will not do, since selecting sets it. And only GIMP's own loader gives the same values.
Likeness likenessOf(const Target& target, const Image& pixels, api::Document fresh, Progress& progress) {
  if (gimp_image_get_base_type(fresh) != gimp_image_get_base_type(target.image)) return Likeness::Changed;
  // As GIMP offers to on opening.
  const Owned<GimpColorProfile> profile(gimp_image_get_effective_color_profile(target.image));
  const Owned<GimpColorProfile> stored(gimp_image_get_effective_color_profile(fresh));
  if (gimp_color_profile_is_equal(profile.get(), stored.get()) == FALSE) {
    gimp_image_convert_color_profile(fresh, profile.get(), GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC,
                                     TRUE);
  }
  const Image loaded = readVisible(fresh, progress);
  const int turnLeft = imageio::exifOrientation(readDescription(fresh));
  const bool turns = turnLeft >= 2 && turnLeft <= 8;
  if (equal(pixels, loaded)) return turns ? Likeness::Sideways : Likeness::Upright;
  return turns && equal(pixels, turned(loaded.view(), turnLeft)) ? Likeness::Upright : Likeness::Changed;
}

struct Comparison {
  Likeness pixels = Likeness::Changed;
  bool sameMetadata = false;
  std::size_t pages = 0;
};

Comparison compareWithFile(const Target& target, const Image& pixels, Progress& progress) {
  progress.begin(tr("Comparing the image with its file"));
  const api::Document fresh = api::load(target.file);
  if (fresh == api::kNoDocument) return {};
  const Finally remove([fresh] { gimp_image_delete(fresh); });
  const bool sameMetadata = metadataIdentity(fresh) == metadataIdentity(target.image);
  return {likenessOf(target, pixels, fresh, progress), sameMetadata, pixelLayers(fresh).size()};
}

void takeMetadata(imageio::Picture stored, Picture& picture) {
  if (equal(picture.pixels, stored.image)) {
    // GIMP makes a profile of a PNG's gamma, and for linear light.
    stored.metadata.insert(picture.description.extract(imageio::kIcc));
    picture.description = std::move(stored.metadata);
    return;
  }
  // The other blocks describe pixels that have changed, and a preview would show them as they were.
  imageio::setBlock(picture.description, imageio::kXmp, imageio::blockOf(stored.metadata, imageio::kXmp));
  imageio::removePreviews(picture.description);
}

}  // namespace

void traceOrigin(const Target& target, Source& source, Need need, Progress& progress) {
  Origin& origin = source.origin;
  origin.path = target.file;
  if (hasParasite(target.image, kJpegMark) || hasParasite(target.image, kLossyMark)) {
    origin.grid = unplaced(kUsualJpegGrid);
    origin.type = imageio::FileType::Jpeg;
  }
  if (!isFile(target.file)) return;

  InputFile file(target.file);
  imageio::Picture stored;
  try {
    progress.await(tr("Reading the image's file"), [&] { stored = imageio::readPicture(file, {0, false}); });
  } catch (const imageio::UnreadableImage& refusal) {
    // One with several pages or frames can still be sealed whole.
    if (refusal.cause() != imageio::UnreadableImage::Cause::Unsupported) return;
  }
  origin.type = imageio::typeOf(file.bytesAt(0, 256)).value_or(origin.type);
  origin.leftOut = stored.leftOut;
  origin.predicted = stored.predicted;
  const bool lossy = !stored.grid.isPixels();
  const bool holdsMore =
      stored.image.empty() || !stored.leftOut.empty() || stored.metadata.count(imageio::kXmp) > 0;
  if (need != Need::File && !holdsMore && !(lossy && need == Need::Grid)) return;

  const Comparison found = compareWithFile(target, source.picture.pixels, progress);
  if (found.pixels != Likeness::Changed) origin.file = std::move(file);
  if (stored.image.empty() && found.pages > 1) origin.leftOut = {tr("further pages or frames")};
  origin.sideways = found.pixels == Likeness::Sideways;
  if (stored.image.empty()) return;
  if (!origin.sideways) imageio::turnUpright(stored.image, stored);
  if (lossy) {
    const int longest = std::max(source.layer.width, source.layer.height);
    const int enlargement =
        (longest - 1) / std::max(stored.image.info().width, stored.image.info().height) + 1;
    origin.grid = origin.file ? stored.grid : unplaced(stored.grid, enlargement);
  }
  origin.gaveMetadata = found.sameMetadata;
  if (found.sameMetadata) takeMetadata(std::move(stored), source.picture);
}

void markLossy(api::Document image) {
  attachParasite(image, kLossyMark);
}

std::string overwriteWarning(api::Document image, Form form) {
  // GIMP picks the exporter by the name, and a plug-in cannot make it forget the file.
  for (const std::string& path : api::exportTargets(image)) {
    const std::optional<imageio::OutputFormat> format = imageio::formatOfName(path);
    const bool keeps = !factsOf(form).lossy && format && format != imageio::OutputFormat::Jpeg;
    if (path.empty() || keeps) continue;
    return tr(
        "File > Overwrite, or exporting again, would replace %s with a file that cannot give it back. Use "
        "File > Export As, under a new name.",
        fileNameOf(path));
  }
  return "";
}

}  // namespace chaoscrypt::plugin
