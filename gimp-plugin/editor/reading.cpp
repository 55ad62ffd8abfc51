#include "editor/reading.hpp"

#include "chaoscrypt/inspect.hpp"
#include "core/pixels.hpp"
#include "editor/description.hpp"
#include "editor/memory.hpp"
#include "editor/owned.hpp"
#include "editor/precision.hpp"
#include "editor/transfer.hpp"

namespace chaoscrypt::plugin {
namespace {

/// A layer's pixels as they lie in `frame`.
Image framed(Image pixels, const Rect& layer, const Rect& frame) {
  if (layer == frame) return pixels;
  const bool withAlpha = pixels.info().format.hasAlpha() || !(intersection(layer, frame) == frame);
  return reframed(pixels.view(), within(frame, layer), withAlpha);
}

/// The one layer that makes up all that is visible, if there is one. GIMP's own composite would pass its
/// values through floats, and give it alpha.
api::Item soleShownLayer(api::Document image) {
  std::vector<api::Item> shown = pixelLayers(image);
  shown.erase(std::remove_if(shown.begin(), shown.end(), [](api::Item layer) { return !isShown(layer); }),
              shown.end());
  if (shown.empty()) throw Failure(tr("No layer is visible, so there is nothing to work on."));
  return shown.size() == 1 && isUnblended(shown[0]) ? shown[0] : api::kNoItem;
}

Cipher examined(Image pixels, const Rect& bounds, const Target& target, bool isTargetLayer) {
  const Lock lock = lockOf(inspect(pixels.view()));
  return {target.file,
          {std::move(pixels), Curve::NonLinear, {}, bounds, canvasOf(target.image)},
          lock,
          isTargetLayer};
}

std::optional<Cipher> veiledFile(const std::string& path) try {
  if (!isFile(path)) return std::nullopt;
  const job::Examined found = job::examine(path);
  return found.isVeiled() ? std::optional(Cipher{path, {}, lockOf(found.inspection())}) : std::nullopt;
} catch (const imageio::UnreadableImage&) {
  return std::nullopt;
}

}  // namespace

Image readVisible(api::Document image, Progress& progress) {
  const Rect canvas = canvasOf(image);
  if (const auto sole = soleShownLayer(image); sole != api::kNoItem)
    return framed(readPixels(sole, progress), boundsOf(sole), canvas);

  progress.begin(tr("Merging the layers"));
  const auto composite = api::item(gimp_layer_new_from_visible(image, image, ""));
  require(static_cast<gboolean>(composite != api::kNoItem));
  const Finally remove([composite] { gimp_item_delete(composite); });
  Image pixels = readPixels(composite, progress);
  if (isOpaque(pixels.view(), canvas)) return reframed(pixels.view(), canvas, false);
  eraseHiddenColours(pixels.view());
  return pixels;
}

Source readSource(const Target& target, bool inPlace, Progress& progress) {
  Source source;
  Picture& picture = source.picture;
  picture.canvas = canvasOf(target.image);
  source.layer = inPlace ? boundsOf(target.drawable) : picture.canvas;
  // An export keeps the canvas, so the cipher image has to be just that large.
  picture.bounds = hull(source.layer, picture.canvas);
  Image pixels = inPlace ? readPixels(target.drawable, progress) : readVisible(target.image, progress);
  source.layerHasAlpha = pixels.info().format.hasAlpha();
  picture.pixels = framed(std::move(pixels), source.layer, picture.bounds);

  progress.begin(tr("Reading the selection"));
  picture.curve = curveOf(gimp_image_get_precision(target.image));
  picture.description = readDescription(target.image);
  if (inPlace) picture.name = OwnedText(gimp_item_get_name(target.drawable)).get();
  source.selection = readSelection(target.image, source.layer, picture.bounds);
  source.remembered = recallBoxes(target.image).reframed(picture.bounds);
  return source;
}

Cipher readCipher(const Target& target, Progress& progress) {
  // kNoItem stands for what is visible. GIMP 2.10 can load a TIFF's thumbnail as a layer above the picture.
  std::vector<api::Item> candidates = pixelLayers(target.image);
  if (candidates.size() != 1) candidates.push_back(api::kNoItem);
  std::stable_partition(candidates.begin(), candidates.end(),
                        [&target](api::Item layer) { return layer == target.drawable; });

  std::exception_ptr firstRefusal;
  for (const auto layer : candidates) {
    try {
      if (layer == api::kNoItem)
        return examined(readVisible(target.image, progress), canvasOf(target.image), target, false);
      return examined(readPixels(layer, progress), boundsOf(layer), target, layer == target.drawable);
    } catch (const Error&) {
      if (!firstRefusal) firstRefusal = std::current_exception();
    }
  }
  if (std::optional<Cipher> veiled = veiledFile(target.file)) return *std::move(veiled);
  std::rethrow_exception(firstRefusal);
}

}  // namespace chaoscrypt::plugin
