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

/// What the user should know of the image's layers before encrypting.
Notices warningsFor(const Target& target, const Source& source, const Choices& choices);

/// Throws if the choice of place cannot be met.
Source readForEncrypting(const Target& target, bool inPlace, Progress& progress);
Result encryptSource(const Target& target, Source source, const Keys& keys, const Choices& choices,
                     Progress& progress);

Source readForExport(const Target& target, Progress& progress);

/// Throws unless the cipher image can be decrypted in place.
void requireRestorable(const Target& target, const Cipher& cipher);

/// Puts a decrypted picture into GIMP. There may be none if the original was saved. A whole file, and what
/// salvage got, always become a new image, so that the encrypted one is kept.
Result deliver(const Target& target, std::optional<Picture> picture, const Opened& opened, bool inPlace,
               Progress& progress);

}  // namespace chaoscrypt::plugin
