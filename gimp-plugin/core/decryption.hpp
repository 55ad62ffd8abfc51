#pragma once

#include "chaoscrypt/cipher.hpp"
#include "core/keys.hpp"
#include "core/picture.hpp"
#include "core/progress.hpp"

namespace chaoscrypt::plugin {

/// What a cipher image says about itself without a key.
struct Lock {
  SlotType slot = SlotType::Passphrase;
  Form form = Form::Exact;
};

/// Throws for the scheme that is for study.
Lock lockOf(const Inspection& inspection);

/// Throws if no key could make the plug-in open these pixels.
Lock examine(ConstImageView cipher);

struct Restored {
  Picture picture;
  /// Why the image was refused, if the picture is only what salvage could get from it.
  std::optional<std::string> refusal;
  Region damage;
  Notices notices;
};

/// With `salvage`, a damaged image gives a result with a refusal in it, and otherwise throws.
Restored decrypt(const Picture& cipher, const Keys& keys, bool salvage, Progress& progress);

}  // namespace chaoscrypt::plugin
