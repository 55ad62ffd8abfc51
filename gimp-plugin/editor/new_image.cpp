#include "editor/new_image.hpp"

#include "editor/description.hpp"
#include "editor/origin.hpp"
#include "editor/owned.hpp"
#include "editor/precision.hpp"
#include "editor/transfer.hpp"
#include "imageio/metadata/blocks.hpp"

namespace chaoscrypt::plugin {
namespace {

GimpImageType layerTypeOf(PixelFormat format) {
  if (format.colours() == 1) return format.hasAlpha() ? GIMP_GRAYA_IMAGE : GIMP_GRAY_IMAGE;
  return format.hasAlpha() ? GIMP_RGBA_IMAGE : GIMP_RGB_IMAGE;
}

/// A file gives whole pixels a metre, which miss the usual values by up to 0.013.
double dotsPerInch(std::uint32_t perMetre) {
  return std::clamp(std::round(perMetre * kMetresPerInch * 10) / 10, 0.1, double{GIMP_MAX_RESOLUTION});
}

void copyResolution(api::Document from, api::Document to) {
  gdouble x = 0;
  gdouble y = 0;
  require(gimp_image_get_resolution(from, &x, &y));
  require(gimp_image_set_resolution(to, x, y));
}

}  // namespace

api::Document newImage(const Picture& picture, const Region& selection, api::Document model, Notices& notices,
                       Progress& progress) {
  progress.begin(tr("Making the image"));
  const ImageInfo& info = picture.pixels.info();
  const auto image = gimp_image_new_with_precision(picture.canvas.width, picture.canvas.height,
                                                   info.format.colours() == 1 ? GIMP_GRAY : GIMP_RGB,
                                                   precisionOf(info.format.sample, displayCurve(picture)));
  require(static_cast<gboolean>(image != api::kNoDocument));
  try {
    gimp_image_undo_disable(image);
    if (const auto resolution = imageio::resolutionOf(picture.description)) {
      require(gimp_image_set_resolution(image, dotsPerInch(resolution->x), dotsPerInch(resolution->y)));
    } else if (model != api::kNoDocument) {
      copyResolution(model, image);
    }
    if (picture.lossy) markLossy(image);
    writeDescription(image, picture.description, notices);
    const auto layer = gimp_layer_new(image, validText(picture.name).c_str(), info.width, info.height,
                                      layerTypeOf(info.format), 100, GIMP_LAYER_MODE_NORMAL);
    require(gimp_image_insert_layer(image, layer, api::layer(api::kNoItem), 0));
    const Rect place = within(picture.bounds, picture.canvas);
    require(gimp_layer_set_offsets(layer, place.x, place.y));
    writePixels(api::item(layer), picture.pixels.view(), progress);
    if (!selection.empty()) select(image, selection);
    gimp_image_undo_enable(image);
  } catch (...) {
    gimp_image_delete(image);
    throw;
  }
  return image;
}

}  // namespace chaoscrypt::plugin
