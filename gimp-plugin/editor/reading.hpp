#pragma once

#include "core/decryption.hpp"
#include "core/picture.hpp"
#include "core/progress.hpp"
#include "editor/layers.hpp"

/// Takes from an image what is to be encrypted or decrypted. Nothing here changes the image.
namespace chaoscrypt::plugin {

/// The target's layer for work in place, and otherwise what is visible.
Source readSource(const Target& target, bool inPlace, Progress& progress);

struct Cipher {
  Picture picture;
  Lock lock;
  bool isTargetLayer = false;
};

/// The first that is encrypted of the target's layer, the other layers, and what is visible. Throws if none
/// is.
Cipher readCipher(const Target& target, Progress& progress);

}  // namespace chaoscrypt::plugin
