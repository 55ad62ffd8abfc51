#pragma once

#include "core/decryption.hpp"
#include "editor/layers.hpp"

/// Takes from an image what is to be encrypted or decrypted. Nothing here changes the image.
namespace chaoscrypt::plugin {

/// All of the canvas.
Image readVisible(api::Document image, Progress& progress);

/// The target's layer for work in place, and otherwise what is visible.
Source readSource(const Target& target, bool inPlace, Progress& progress);

/// The first that is encrypted of the target's layer, the other layers, what is visible, and the image's
/// file. Throws if none is.
Cipher readCipher(const Target& target, Progress& progress);

}  // namespace chaoscrypt::plugin
