#pragma once

#include "core/decryption.hpp"
#include "core/encryption.hpp"
#include "editor/layers.hpp"
#include "editor/reading.hpp"

/// The steps that a dialog and a script share.
namespace chaoscrypt::plugin {

struct Result {
  api::Document image = api::kNoDocument;
  Notices notices;
};

Result encryptTarget(const Target& target, const Key& key, const Choices& choices, Progress& progress);

/// Throws unless the cipher image can be decrypted in place.
void requireRestorable(const Target& target, const Cipher& cipher);

/// Puts a decrypted picture into GIMP. What salvage got always becomes a new image, so that the damaged one
/// is kept.
Result deliver(const Target& target, Restored restored, bool inPlace, Progress& progress);

}  // namespace chaoscrypt::plugin
