// Gives an indexed picture its palette back.
#pragma once

#include <optional>

#include "chaoscrypt/envelope.hpp"
#include "chaoscrypt/image.hpp"

/// The cipher works on whole bytes of colour. The attachment kPalette lets a picture go back to its indices,
/// or to fewer bits of gray.
namespace chaoscrypt::imageio {

/// `colours` has three bytes an entry, and is empty for gray. Entries beyond `alphas` are opaque.
void setPalette(Attachments& metadata, int bits, ByteSpan colours, ByteSpan alphas);

struct IndexedImage {
  Image rows;  ///< Bytes, each packed from its high bits down.
  int bits = 8;
  Bytes colours;  ///< Empty for gray.
  Bytes alphas;   ///< One for each colour if the picture has alpha, and otherwise none.
};

/// None unless the metadata has a palette that holds every pixel exactly.
std::optional<IndexedImage> toIndexed(ConstImageView image, const Attachments& metadata);

}  // namespace chaoscrypt::imageio
