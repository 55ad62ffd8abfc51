#pragma once

#include <libgimp/gimp.h>

#include <string>
#include <vector>

#include "editor/owned.hpp"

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

/// One that is drawn from more than its pixels, as far as GIMP tells.
inline bool isSpecialLayer(Item id) {
  return gimp_item_is_text_layer(id) != FALSE;
}

inline bool hasPaths(Document image) {
  gint count = 0;
  g_free(gimp_image_get_vectors(image, &count));
  return count > 0;
}

/// Takes the address over.
inline std::string pathOf(gchar* uri) {
  return uri == nullptr ? "" : plugin::pathOf(g_file_new_for_uri(OwnedText(uri).get()));
}

/// The one that it was opened from, or else saved or exported to.
inline std::string fileOf(Document image) {
  return pathOf(gimp_image_get_uri(image));
}

/// The files that Overwrite and Export write to without asking.
inline std::vector<std::string> exportTargets(Document image) {
  return {pathOf(gimp_image_get_imported_uri(image)), pathOf(gimp_image_get_exported_uri(image))};
}

inline Document load(const std::string& path) {
  return gimp_file_load(GIMP_RUN_NONINTERACTIVE, path.c_str(), path.c_str());
}

inline bool saveXcf(Document image, const std::string& path) {
  gint count = 0;
  GimpParam* results =
      gimp_run_procedure("gimp-xcf-save", &count, GIMP_PDB_INT32, 0, GIMP_PDB_IMAGE, image, GIMP_PDB_DRAWABLE,
                         layersIn(image, kNoItem).front(), GIMP_PDB_STRING, path.c_str(), GIMP_PDB_STRING,
                         path.c_str(), GIMP_PDB_END);
  const bool saved = results[0].data.d_status == GIMP_PDB_SUCCESS;
  gimp_destroy_params(results, count);
  return saved;
}

inline Item newChannel(Document image, int width, int height) {
  const GimpRGB black{0, 0, 0, 1};
  return gimp_channel_new(image, "", width, height, 100, &black);
}

/// Defined by the shell, which keeps GTK out of this header.
void startUi();

}  // namespace api
}  // namespace chaoscrypt::plugin
