// Sizes, encrypts and draws a robust image.
#pragma once

#include "chaoscrypt/forms/robust.hpp"
#include "chaoscrypt/region.hpp"
#include "forms/robust/geometry.hpp"
#include "forms/robust/tiling.hpp"

namespace chaoscrypt::robust {

/// Everything about a robust image that anyone can see. No pixel of the source goes into it.
struct Sizing {
  Region region;
  std::vector<Tile> tiles;
  Geometry geometry;
  ImageInfo payload;      ///< One row of gray bytes.
  EncryptOptions cipher;  ///< For the payload, still with the caller's context.
};

Sizing sizeCarrier(const Sealer& sealer, const ImageInfo& source, const EncryptOptions& options,
                   const RobustOptions& robust);

/// Encrypts a payload of the sizing's length, and draws the cipher image.
Image sealPayload(const Sealer& sealer, ConstImageView source, const Sizing& sizing, Bytes payload);

/// Makes the cipher image: the source's uncovered pixels, the stripe and the three streams.
Image drawCarrier(ConstImageView source, const Geometry& geometry, const Region& region, ByteSpan table,
                  ByteSpan body, int threads);

/// Draws both copies of the trailer.
void drawTrailer(ByteSpan record, ImageView cipher);

RobustResult encrypt(const Sealer& sealer, ConstImageView source, int innerLayers,
                     const EncryptOptions& options);

/// Draws the payload of `old` over `source`, under new keys.
Image reseal(const Opener& opener, ConstImageView old, const DecryptOptions& opening, const Sealer& sealer,
             ConstImageView source, int innerLayers, EncryptOptions options);

}  // namespace chaoscrypt::robust
