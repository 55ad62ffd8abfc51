#pragma once

#include "core/decryption.hpp"
#include "core/export.hpp"
#include "editor/layers.hpp"
#include "editor/reading.hpp"

/// The steps that a dialog and a script share.
namespace chaoscrypt::plugin {

struct Result {
  api::Document image = api::kNoDocument;
  Notices notices;
  int count = 0;
  std::string text{};
};

/// A key pair's gives its recipient.
Result resultOf(const Key& made);

/// What the user should know before encrypting.
Notices warningsFor(const Target& target, const Source& source, const Choices& choices);

/// Throws if the choice of place cannot be met. Without `traced`, an image with no selection is not related
/// to its file.
Source readForEncrypting(const Target& target, bool inPlace, bool traced, Progress& progress);
Result encryptSource(const Target& target, const Source& source, const Keys& keys, const Choices& choices,
                     Progress& progress);

Source readForExport(const Target& target, Form form, Progress& progress);
Notices exportSource(const Source& source, const Keys& keys, const Choices& choices,
                     const Destination& destination, Progress& progress);

/// Throws unless the cipher image can be decrypted in place.
void requireRestorable(const Target& target, const Cipher& cipher);

/// Puts a decrypted picture into GIMP. What salvage got always becomes a new image, so that the damaged one
/// is kept.
Result deliver(const Target& target, Restored restored, bool inPlace, Progress& progress);

/// Opens the original of a veiled file as a new image. If it was `saved`, it need not be a picture.
Result deliverOriginal(const Unveiled& unveiled, bool saved, Notices notices, Progress& progress);

}  // namespace chaoscrypt::plugin
