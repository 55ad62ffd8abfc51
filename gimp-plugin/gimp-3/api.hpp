#pragma once

#include <libgimp/gimp.h>

#include <string>
#include <vector>

#include "editor/owned.hpp"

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

/// One that is drawn from more than its pixels, as far as GIMP tells: text, and from 3.2 on a path or a link.
inline bool isSpecialLayer(Item item) {
  return G_OBJECT_TYPE(item) != GIMP_TYPE_LAYER;
}

inline bool hasPaths(Document image) {
  GimpPath** paths = gimp_image_get_paths(image);
  const bool any = paths != nullptr && paths[0] != nullptr;
  g_free(static_cast<gpointer>(paths));
  return any;
}

/// The one that it was opened from, or else saved or exported to.
inline std::string fileOf(Document image) {
  return pathOf(gimp_image_get_file(image));
}

/// The files that Overwrite and Export write to without asking.
inline std::vector<std::string> exportTargets(Document image) {
  return {pathOf(gimp_image_get_imported_file(image)), pathOf(gimp_image_get_exported_file(image))};
}

inline Document load(const std::string& path) {
  return gimp_file_load(GIMP_RUN_NONINTERACTIVE, Owned<GFile>(g_file_new_for_path(path.c_str())).get());
}

inline bool saveXcf(Document image, const std::string& path) {
  const Owned<GFile> file(g_file_new_for_path(path.c_str()));
  GimpValueArray* results = gimp_procedure_run(gimp_pdb_lookup_procedure(gimp_get_pdb(), "gimp-xcf-save"),
                                               "image", image, "file", file.get(), nullptr);
  const bool saved = GIMP_VALUES_GET_ENUM(results, 0) == GIMP_PDB_SUCCESS;
  gimp_value_array_unref(results);
  return saved;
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
