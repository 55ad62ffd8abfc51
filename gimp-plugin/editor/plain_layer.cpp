#include "editor/plain_layer.hpp"

#include "editor/layers.hpp"
#include "editor/owned.hpp"
#include "editor/transfer.hpp"
#include "files/draft_file.hpp"

namespace chaoscrypt::plugin {
namespace {

/// Before 3.2, GIMP denies that a text layer is one once its pixels have changed, yet saves its words. So one
/// pixel of a copy is saved as XCF, into memory.
bool savesText(api::Document image, api::Item layer) {
  const GimpImageBaseType base = gimp_image_get_base_type(image) == GIMP_GRAY ? GIMP_GRAY : GIMP_RGB;
  const auto scratch = gimp_image_new_with_precision(1, 1, base, gimp_image_get_precision(image));
  const Finally remove([scratch] { gimp_image_delete(scratch); });
  const auto copy = gimp_layer_new_from_drawable(api::drawable(layer), scratch);
  require(gimp_image_insert_layer(scratch, copy, api::layer(api::kNoItem), 0));
  require(gimp_layer_resize(copy, 1, 1, 0, 0));
  const DraftFile xcf("XCF");
  if (!api::saveXcf(scratch, pathOfDescriptor(xcf.descriptor()))) return true;
  const Bytes saved = xcf.readBack().contents();
  return saved.empty() || ByteSpan(saved).text().find("gimp-text-layer") != std::string_view::npos;
}

}  // namespace

api::Item makePlain(api::Document image, api::Item layer) {
  if (!api::isSpecialLayer(layer) && !savesText(image, layer)) return layer;
  const auto old = api::layer(layer);
  const Rect bounds = boundsOf(layer);
  const auto plain =
      gimp_layer_new(image, "", bounds.width, bounds.height, gimp_drawable_type(api::drawable(layer)),
                     gimp_layer_get_opacity(old), gimp_layer_get_mode(old));
  require(gimp_layer_set_offsets(plain, bounds.x, bounds.y));
  require(gimp_item_set_visible(api::item(plain), gimp_item_get_visible(layer)));
  require(gimp_image_insert_layer(image, plain, api::layer(gimp_item_get_parent(layer)),
                                  gimp_image_get_item_position(image, layer)));
  require(gimp_image_remove_layer(image, old));
  return api::item(plain);
}

}  // namespace chaoscrypt::plugin
