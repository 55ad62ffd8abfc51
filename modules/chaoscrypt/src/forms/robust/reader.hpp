// Reads what a robust image shows without a key.
#pragma once

#include <optional>

#include "chaoscrypt/cipher.hpp"
#include "forms/robust/geometry.hpp"

namespace chaoscrypt::robust {

/// The turn under which an image shows the magic number, if any does. It reads only a few blocks.
std::optional<Upright> findMagic(ConstImageView image);

/// Throws unless a copy of the trailer is whole and fits the image.
Geometry readTrailer(const Upright& image);

/// What can be read without a key. Every size in it has been checked against the image.
struct Contents {
  Upright image;
  Geometry geometry;
  Bytes regionCode;
  Region region;
  Envelope envelope;  ///< Its tags and attachment are zeros until readBody.
  ImageInfo payload;

  static Contents read(const Upright& image, int threads);
  /// Completes the envelope, and returns the encrypted payload.
  Bytes readBody(int threads);
  /// The verified payload, and the report of decrypting it.
  std::pair<Bytes, DecryptReport> open(const Opener& opener, const DecryptOptions& options);
};

/// The refusal of an image whose `part` has more errors than its code mends.
Error beyondRepair(const std::string& part);

}  // namespace chaoscrypt::robust
