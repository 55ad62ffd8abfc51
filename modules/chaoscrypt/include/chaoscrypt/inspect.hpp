#pragma once

#include <cstdint>
#include <vector>

#include "chaoscrypt/envelope.hpp"
#include "chaoscrypt/image.hpp"
#include "chaoscrypt/region.hpp"

namespace chaoscrypt {

/// The values are the format's slot codes. A later release may write others.
enum class SlotType : std::uint8_t { Raw = 1, Passphrase = 2, X25519 = 3 };

struct SlotInfo {
  SlotType type = SlotType::Raw;
  int scryptLogN = 0;  ///< For a passphrase.
};

/// What anyone can read without a key. None of it is verified.
struct Inspection {
  /// It has the robust form (robust.hpp): it survives JPEG, and its covered pixels come back with some loss.
  bool robust = false;
  int version = 0;  ///< Of that form, which has its own.
  Scheme scheme = Scheme::Sealed;
  ImageInfo image;  ///< Of the original.
  std::vector<SlotInfo> slots;
  Region region;
  bool alphaOmitted = false;
  std::uint64_t attachmentBytes = 0;  ///< With padding.
  int layers = 0;                     ///< Stacked footers, this one included; 0 for a detached envelope.
  int footerRows = 0;
};

/// The outer layer of a self-contained image. Throws what decrypting would, short of needing the key.
Inspection inspect(ConstImageView cipher);
Inspection inspect(const Envelope& envelope);

/// Whether the image has a footer that matches its size, of this format version or a later one.
bool isEncrypted(ConstImageView image);

}  // namespace chaoscrypt
