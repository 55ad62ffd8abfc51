#pragma once

#include <libgimp/gimp.h>

#include <vector>

namespace chaoscrypt::plugin {

// The shared code calls these by the names that GIMP 3 gave them.
inline constexpr auto gimp_image_get_width = gimp_image_width;
inline constexpr auto gimp_image_get_height = gimp_image_height;
inline constexpr auto gimp_image_get_base_type = gimp_image_base_type;
inline constexpr auto gimp_drawable_get_width = gimp_drawable_width;
inline constexpr auto gimp_drawable_get_height = gimp_drawable_height;
inline constexpr auto gimp_drawable_get_offsets = gimp_drawable_offsets;

/// What the shared code needs of GIMP 2.10, where the two versions differ. gimp-3/api.hpp has the same names.
namespace api {

using Document = gint32;
using Item = gint32;

inline constexpr Document kNoDocument = -1;
inline constexpr Item kNoItem = -1;
inline constexpr bool kHasPerceptualPrecision = false;

/// Every kind of item is a number here.
inline Item item(Item id) {
  return id;
}
inline constexpr auto drawable = item;
inline constexpr auto layer = item;
inline constexpr auto channel = item;

inline std::vector<Item> layersIn(Document image, Item group) {
  gint count = 0;
  gint* list =
      group == kNoItem ? gimp_image_get_layers(image, &count) : gimp_item_get_children(group, &count);
  std::vector<Item> layers(list, list + count);
  g_free(list);
  return layers;
}

inline bool hasLiveFilters(Item /*item*/) {
  return false;
}

inline Item newChannel(Document image, int width, int height) {
  const GimpRGB black{0, 0, 0, 1};
  return gimp_channel_new(image, "", width, height, 100, &black);
}

/// Defined by the shell, which keeps GTK out of this header.
void startUi();

}  // namespace api
}  // namespace chaoscrypt::plugin
