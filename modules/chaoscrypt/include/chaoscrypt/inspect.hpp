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

/// The footers that an image has, of any form, by what the outer one says.
int countLayers(ConstImageView image);

/// For an image that is dear to fetch, such as one on a GPU: the few pixels in which a footer of any form
/// shows under any turn, gathered into a small image.
struct CornerSketch {
  struct Piece {
    Rect from;  ///< In the image.
    int x;      ///< In the sketch.
    int y;
  };

  explicit CornerSketch(const ImageInfo& image);
  /// False where countLayers() would give 0. Only the pieces of `sketch` are read.
  static bool showsFooter(ConstImageView sketch);

  ImageInfo info;
  std::vector<Piece> pieces;
};

}  // namespace chaoscrypt
