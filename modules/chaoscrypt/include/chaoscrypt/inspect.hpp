// What can be told of a cipher image of any form without a key.
#pragma once

#include <vector>

#include "chaoscrypt/cipher.hpp"

namespace chaoscrypt {

struct FormFacts {
  const char* name;
  const char* traits;  ///< A few words for a person, or none.
  bool lossy;  ///< Its covered pixels come back with some loss, whole or not at all, and are no noise.
};
FormFacts factsOf(Form form);
/// As reports name it: "key", "passphrase", "x25519" or "unknown".
const char* nameOf(SlotType type);

/// The form of the outer layer. Without one, throws the likely cause.
Form formOf(ConstImageView cipher);
/// The outer layer. Throws what decrypting would, short of needing the key.
Inspection inspect(ConstImageView cipher);

/// Whether the image has a footer that matches its size, of this format version or a later one.
bool isEncrypted(ConstImageView image);

/// The footers that an image has, of any form, by what the outer one says.
int countLayers(ConstImageView image);

/// `region` and every footer that shows in the image. A layer that leaves an inner footer visible does not
/// lock it: whoever has the inner key crops the outer footer off.
Region withFooters(const Region& region, ConstImageView image);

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
