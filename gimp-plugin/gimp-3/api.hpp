#pragma once

#include <libgimp/gimp.h>

#include <vector>

/// What the shared code needs of GIMP 3, where the two versions differ. gimp-2/api.hpp has the same names.
namespace chaoscrypt::plugin::api {

using Document = GimpImage*;
using Item = GimpItem*;

inline constexpr Document kNoDocument = nullptr;
inline constexpr Item kNoItem = nullptr;
inline constexpr bool kHasPerceptualPrecision = true;

inline GimpDrawable* drawable(Item item) {
  return GIMP_DRAWABLE(item);
}

inline GimpLayer* layer(Item item) {
  return GIMP_LAYER(item);
}

inline GimpChannel* channel(Item item) {
  return GIMP_CHANNEL(item);
}

inline Item item(gpointer object) {
  return GIMP_ITEM(object);
}

/// The layers directly in `group`, or with kNoItem at the image's top level, from the top down.
inline std::vector<Item> layersIn(Document image, Item group) {
  Item* list = group == kNoItem ? reinterpret_cast<Item*>(gimp_image_get_layers(image))
                                : gimp_item_get_children(group);
  std::vector<Item> layers;
  for (Item* next = list; next != nullptr && *next != nullptr; ++next) layers.push_back(*next);
  g_free(static_cast<gpointer>(list));
  return layers;
}

inline bool hasLiveFilters(Item item) {
  GimpDrawableFilter** filters = gimp_drawable_get_filters(drawable(item));
  const bool any = filters != nullptr && filters[0] != nullptr;
  g_free(static_cast<gpointer>(filters));
  return any;
}

inline Item newChannel(Document image, int width, int height) {
  GeglColor* black = gegl_color_new("black");
  Item result = item(gimp_channel_new(image, "", width, height, 100, black));
  g_object_unref(black);
  return result;
}

/// Defined by the shell, which keeps GTK out of this header.
void startUi();

}  // namespace chaoscrypt::plugin::api
