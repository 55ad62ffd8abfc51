#pragma once

#include <vector>

#include "api.hpp"
#include "core/picture.hpp"

/// Questions about an image's layers.
namespace chaoscrypt::plugin {

/// What the user ran a procedure on.
struct Target {
  api::Document image = api::kNoDocument;
  api::Item drawable = api::kNoItem;  ///< None unless exactly one is selected.
  std::string file{};                 ///< That the image came from, or empty.
};

Rect canvasOf(api::Document image);
Rect boundsOf(api::Item drawable);

/// Every layer that is not a group, from the top down.
std::vector<api::Item> pixelLayers(api::Document image);

/// Whether `holds` for the item or for a group around it.
template <class Predicate>
bool holdsUpward(api::Item item, Predicate holds) {
  for (; item != api::kNoItem; item = gimp_item_get_parent(item)) {
    if (holds(item)) return true;
  }
  return false;
}

bool isShown(api::Item layer);
/// Whether the layer's values reach the screen as they are: no mode, opacity, mask or filter changes them.
bool isUnblended(api::Item layer);

}  // namespace chaoscrypt::plugin
