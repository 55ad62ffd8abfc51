#include "editor/in_place.hpp"

#include "editor/description.hpp"
#include "editor/owned.hpp"
#include "editor/plain_layer.hpp"
#include "editor/precision.hpp"
#include "editor/transfer.hpp"

namespace chaoscrypt::plugin {
namespace {

/// Null if nothing stands in the way.
const char* obstacle(api::Item item) {
  if (item == api::kNoItem || gimp_item_is_layer(item) == FALSE || gimp_item_is_group(item) != FALSE)
    return tr("Working in place needs one layer, and not a group, a mask or a channel. Select one.");
  if (gimp_layer_is_floating_sel(api::layer(item)) != FALSE)
    return tr("The layer is floating. Anchor it, or make it a new layer.");
  if (api::item(gimp_layer_get_mask(api::layer(item))) != api::kNoItem)
    return tr("The layer has a mask, which would hide part of the result at export. Apply or delete it.");
  if (holdsUpward(item, gimp_item_get_lock_content))
    return tr("The layer's pixels are locked. Unlock them in the Layers dialog.");
  if (holdsUpward(item, gimp_item_get_lock_position))
    return tr("The layer's position and size are locked. Unlock them in the Layers dialog.");
  if (holdsUpward(item, api::hasLiveFilters))
    return tr("The layer has live filters, which would change its pixels at export. Merge or remove them.");
  return nullptr;
}

/// The changes of mode and precision that an image needs before one of its layers can hold a picture.
struct Conversion {
  Conversion(api::Document image, const Picture& picture)
      : fromBase(gimp_image_get_base_type(image)),
        toBase(picture.pixels.info().format.colours() == 1 ? GIMP_GRAY : GIMP_RGB),
        fromPrecision(gimp_image_get_precision(image)),
        toPrecision(precisionOf(picture.pixels.info().format.sample, displayCurve(picture))) {}

  bool keepsColours() const {
    return fromPrecision == toPrecision &&
           (fromBase == toBase || (fromBase == GIMP_INDEXED && toBase == GIMP_RGB));
  }

  void apply(api::Document image) const {
    if (fromBase != toBase)
      require(toBase == GIMP_GRAY ? gimp_image_convert_grayscale(image) : gimp_image_convert_rgb(image));
    if (fromPrecision != toPrecision) require(gimp_image_convert_precision(image, toPrecision));
  }

  GimpImageBaseType fromBase;
  GimpImageBaseType toBase;
  GimpPrecision fromPrecision;
  GimpPrecision toPrecision;
};

void matchAlpha(api::Item layer, bool withAlpha) {
  if (withAlpha == (gimp_drawable_has_alpha(api::drawable(layer)) != FALSE)) return;
  require(withAlpha ? gimp_layer_add_alpha(api::layer(layer)) : gimp_layer_flatten(api::layer(layer)));
}

/// Puts the layer's buffer on the undo stack and gives it a new one, which makes the direct write after it
/// undoable. Scaling always does that; in GIMP 3.0, resizing does not for a layer that began as a copy.
void renewBuffer(api::Item layer, const Rect& to) {
  gimp_context_push();
  const Finally popContext(gimp_context_pop);
  gimp_context_set_interpolation(GIMP_INTERPOLATION_NONE);
  require(gimp_layer_scale(api::layer(layer), boundsOf(layer).width == 1 ? 2 : 1, 1, TRUE));
  const Rect from = boundsOf(layer);
  require(gimp_layer_resize(api::layer(layer), to.width, to.height, from.x - to.x, from.y - to.y));
}

}  // namespace

void requireReplaceable(const Target& target) {
  if (const char* reason = obstacle(target.drawable)) throw Failure(reason);
}

Notices inPlaceWarnings(const Target& target) {
  const Rect bounds = boundsOf(target.drawable);
  bool above = true;
  bool overlaid = false;
  bool overlapped = false;
  for (const auto layer : pixelLayers(target.image)) {
    if (layer == target.drawable) {
      above = false;
    } else if (intersection(boundsOf(layer), bounds).width > 0) {
      overlapped = true;
      overlaid = overlaid || (above && isShown(layer));
    }
  }
  Notices warnings;
  if (overlapped) {
    warnings.emplace_back(tr(
        "Other layers are not encrypted and can still show the clear picture. XCF and TIFF files keep them, "
        "even when hidden."));
  }
  if (api::hasPaths(target.image))
    warnings.emplace_back(tr("Paths are not encrypted, and an XCF file keeps their outlines."));
  if (overlaid || !isShown(target.drawable) || !isUnblended(target.drawable)) {
    warnings.emplace_back(tr(
        "This layer is hidden, blended or under another, so an export may not decrypt. Keep the XCF file."));
  }
  return warnings;
}

void replaceLayer(const Target& target, const Picture& picture, bool keepDescription, Notices& notices,
                  Progress& progress) {
  requireReplaceable(target);
  const Conversion conversion(target.image, picture);
  if (!conversion.keepsColours() && pixelLayers(target.image).size() > 1) {
    throw Failure(
        tr("The result needs another precision or mode than this image has, and converting would change the "
           "other layers. Let the plug-in make a new image."));
  }
  progress.begin(tr("Resizing the layer"));
  progress.forbidCancel();

  gimp_image_undo_group_start(target.image);
  const Finally endGroup([&target] { gimp_image_undo_group_end(target.image); });
  try {
    const api::Item layer = makePlain(target.image, target.drawable);
    if (!picture.name.empty()) require(gimp_item_set_name(layer, validText(picture.name).c_str()));
    renewBuffer(layer, picture.bounds);
    const Rect& canvas = picture.canvas;
    require(gimp_image_resize(target.image, canvas.width, canvas.height, -canvas.x, -canvas.y));
    conversion.apply(target.image);
    matchAlpha(layer, picture.pixels.info().format.hasAlpha());
    if (!keepDescription) writeDescription(target.image, picture.description, notices);
    writePixels(layer, picture.pixels.view(), progress);
  } catch (const std::exception& error) {
    // A plug-in cannot undo.
    throw Failure(describe(error) + ' ' + tr("Choose Edit > Undo to get the image back."));
  }
}

}  // namespace chaoscrypt::plugin
