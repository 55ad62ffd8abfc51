#include "editor/layers.hpp"

namespace chaoscrypt::plugin {

Rect canvasOf(api::Document image) {
  return {0, 0, gimp_image_get_width(image), gimp_image_get_height(image)};
}

Rect boundsOf(api::Item drawable) {
  Rect bounds{0, 0, gimp_drawable_get_width(api::drawable(drawable)),
              gimp_drawable_get_height(api::drawable(drawable))};
  gimp_drawable_get_offsets(api::drawable(drawable), &bounds.x, &bounds.y);
  return bounds;
}

std::vector<api::Item> pixelLayers(api::Document image) {
  std::vector<api::Item> layers = api::layersIn(image, api::kNoItem);
  for (auto at = layers.begin(); at != layers.end();) {
    if (gimp_item_is_group(*at) == FALSE) {
      ++at;
      continue;
    }
    const std::vector<api::Item> children = api::layersIn(image, *at);
    at = layers.insert(layers.erase(at), children.begin(), children.end());
  }
  return layers;
}

bool isShown(api::Item layer) {
  return !holdsUpward(layer, [](api::Item item) { return gimp_item_get_visible(item) == FALSE; });
}

bool isUnblended(api::Item layer) {
  return !holdsUpward(layer, [](api::Item item) {
    const GimpLayerMode mode = gimp_layer_get_mode(api::layer(item));
    const bool normal = mode == GIMP_LAYER_MODE_NORMAL || mode == GIMP_LAYER_MODE_NORMAL_LEGACY ||
                        mode == GIMP_LAYER_MODE_PASS_THROUGH;
    return !normal || gimp_layer_get_opacity(api::layer(item)) < 100 ||
           api::item(gimp_layer_get_mask(api::layer(item))) != api::kNoItem || api::hasLiveFilters(item);
  });
}

}  // namespace chaoscrypt::plugin
