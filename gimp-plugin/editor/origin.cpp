#include "editor/origin.hpp"

#include <cstring>

#include "chaoscrypt/inspect.hpp"
#include "core/new_file.hpp"
#include "core/translation.hpp"
#include "editor/description.hpp"
#include "editor/owned.hpp"
#include "editor/parasites.hpp"
#include "editor/reading.hpp"
#include "files/path_text.hpp"
#include "imageio/image_reader.hpp"
#include "imageio/image_writer.hpp"
#include "imageio/metadata/exif.hpp"

namespace chaoscrypt::plugin {
namespace {

constexpr const char* kLossyMark = "chaoscrypt-lossy";
/// GIMP's JPEG loader attaches it, and an XCF file keeps it.
constexpr const char* kJpegMark = "jpeg-settings";
constexpr BlockGrid kUsualJpegGrid{{16, 0, 1}, {16, 0, 1}};

/// For an image that may have been cropped, turned or scaled, so that a cell can lie anywhere.
BlockGrid unplaced(const BlockGrid& grid, int enlargement = 1) {
  const int reach = std::max(grid.x.cell + grid.x.spread, grid.y.cell + grid.y.spread) * enlargement - 1;
  return grid.isPixels() ? grid : BlockGrid{{1, 0, reach}, {1, 0, reach}};
}

bool equal(const Image& a, const Image& b) {
  return a.info() == b.info() &&
         std::memcmp(a.view().data, b.view().data, a.info().rowBytes() * a.info().height) == 0;
}

enum class Likeness { Changed, Upright, Sideways };

/// GIMP's dirty flag will not do, since selecting sets it. And only GIMP's own loader gives the same values.
Likeness compareWithFile(const Target& target, const Image& pixels, Progress& progress) {
  progress.begin(tr("Comparing the image with its file"));
  const api::Document fresh = api::load(target.file);
  if (fresh == api::kNoDocument) return Likeness::Changed;
  const Finally remove([fresh] { gimp_image_delete(fresh); });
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

}  // namespace

Origin traceOrigin(const Target& target, const Source& source, bool withContents, Progress& progress) {
  Origin origin;
  origin.path = target.file;
  if (hasParasite(target.image, kJpegMark) || hasParasite(target.image, kLossyMark))
    origin.grid = unplaced(kUsualJpegGrid);
  if (!isFile(target.file)) return origin;

  const InputFile file(target.file);
  imageio::Picture stored;
  try {
    progress.await(tr("Reading the image's file"), [&] { stored = imageio::readPicture(file, {0, false}); });
  } catch (const imageio::UnreadableImage& refusal) {
    // One with several pages or frames can still be sealed whole.
    if (refusal.cause() != imageio::UnreadableImage::Cause::Unsupported) return origin;
  }
  origin.leftOut = stored.leftOut;
  origin.predicted = stored.predicted;
  const bool lossy = !stored.grid.isPixels();
  if (!withContents && !(lossy && source.selection)) return origin;

  const Likeness likeness = compareWithFile(target, source.picture.pixels, progress);
  if (likeness != Likeness::Changed && withContents) origin.contents = file.contents();
  origin.sideways = likeness == Likeness::Sideways;
  if (!lossy) return origin;
  const ImageInfo& size = stored.image.info();
  if (likeness == Likeness::Changed) {
    const int longest = std::max(source.layer.width, source.layer.height);
    origin.grid = unplaced(stored.grid, (longest - 1) / std::max(size.width, size.height) + 1);
  } else {
    origin.grid =
        origin.sideways ? stored.grid : stored.grid.turned(stored.orientation, size.width, size.height);
  }
  return origin;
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
