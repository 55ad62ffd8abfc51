#pragma once

#include "chaoscrypt/robust.hpp"
#include "robust/geometry.hpp"
#include "robust/tiling.hpp"

namespace chaoscrypt::robust {

/// Everything about a robust image that anyone can see. No pixel of the source goes into it.
struct Sizing {
  Region region;
  std::vector<Tile> tiles;
  Geometry geometry;
  ImageInfo payload;      ///< One row of gray bytes.
  EncryptOptions cipher;  ///< For the payload, still with the caller's context.
};

Sizing sizeCarrier(const Encryptor& encryptor, const ImageInfo& source, const EncryptOptions& options,
                   const RobustOptions& robust);

/// Encrypts a payload of the sizing's length, and draws the cipher image.
Image sealPayload(const Encryptor& encryptor, ConstImageView source, const Sizing& sizing, Bytes payload);

}  // namespace chaoscrypt::robust
