#include "editor/origin.hpp"

#include <cstring>

#include "chaoscrypt/growth.hpp"
#include "chaoscrypt/inspect.hpp"
#include "core/translation.hpp"
#include "editor/description.hpp"
#include "editor/memory.hpp"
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

void takeMetadata(Attachments stored, bool samePixels, Source& source) {
  Attachments& description = source.picture.description;
  source.origin.gaveMetadata = true;
  if (samePixels) {
    // GIMP makes a profile of a PNG's gamma, and for linear light.
    stored.insert(description.extract(imageio::kIcc));
    description = std::move(stored);
    return;
  }
  // The other blocks describe pixels that have changed, and a preview would show them as they were.
  imageio::setBlock(description, imageio::kXmp, imageio::blockOf(stored, imageio::kXmp));
  imageio::removePreviews(description);
}

/// As it is stored. It has no pixels if it has several pages or frames, and can then still be sealed whole.
std::optional<imageio::Picture> readStored(const InputFile& file, Origin& origin, Progress& progress) {
  imageio::Picture stored;
  try {
    progress.await(tr("Reading the image's file"), [&] { stored = imageio::readPicture(file, {0, false}); });
  } catch (const imageio::UnreadableImage& refusal) {
    if (refusal.cause() != imageio::UnreadableImage::Cause::Unsupported) return std::nullopt;
  }
  origin.type = imageio::typeOf(file.bytesAt(0, 256)).value_or(origin.type);
  origin.leftOut = stored.leftOut;
  origin.predicted = stored.predicted;
  return stored;
}

void takeGrid(const imageio::Picture& stored, bool samePixels, Source& source) {
  if (stored.grid.isPixels()) return;
  const int longest = std::max(source.layer.width, source.layer.height);
  const int enlargement = (longest - 1) / std::max(stored.image.info().width, stored.image.info().height) + 1;
  source.origin.grid = samePixels ? stored.grid : unplaced(stored.grid, enlargement);
}

/// The original is in GIMP's memory alone. Its edits would exist nowhere else, so even one of the metadata
/// counts.
void traceDecrypted(Original original, Source& source, Progress& progress) {
  Origin& origin = source.origin;
  if (original.sameMetadata) takeMetadata(std::move(original.metadata), original.samePixels, source);
  if (!original.file) return;
  origin.name = original.file->sendersName;
  DraftFile copy(origin.name.empty() ? tr("The original") : origin.name);
  copy.write(original.file->contents);
  std::optional<imageio::Picture> stored = readStored(copy.readBack(), origin, progress);
  if (!stored) return;
  if (original.samePixels && original.sameMetadata) origin.file = copy.readBack();
  if (stored->image.empty()) {
    origin.leftOut = {tr("further pages or frames")};
    return;
  }
  imageio::turnUpright(stored->image, *stored);
  takeGrid(*stored, original.samePixels && stored->image.info().width == source.layer.width, source);
}

}  // namespace

void traceOrigin(const Target& target, Source& source, Need need, Progress& progress) {
  Origin& origin = source.origin;
  origin.path = origin.name = target.file;
  if (hasParasite(target.image, kJpegMark) || hasParasite(target.image, kLossyMark)) {
    origin.grid = unplaced(kUsualJpegGrid);
    origin.type = imageio::FileType::Jpeg;
  }
  std::optional<Original> original = recallOriginal(target.image, source.picture.pixels);
  if (original && (original->samePixels || !isFile(target.file)))
    return traceDecrypted(*std::move(original), source, progress);
  if (!isFile(target.file)) return;

  InputFile file(target.file);
  std::optional<imageio::Picture> read = readStored(file, origin, progress);
  if (!read) return;
  imageio::Picture& stored = *read;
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
  takeGrid(stored, origin.file.has_value(), source);
  if (found.sameMetadata)
    takeMetadata(std::move(stored.metadata), equal(source.picture.pixels, stored.image), source);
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
