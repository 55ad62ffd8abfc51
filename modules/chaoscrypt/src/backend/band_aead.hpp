#pragma once

#include <cstring>

#include "chaoscrypt/plan.hpp"
#include "crypto/aead.hpp"

namespace chaoscrypt {

/// The last stage of a band, in either scheme. For one thread.
class BandAead {
 public:
  explicit BandAead(const Plan& plan) : aead_(plan.aeadKey), sealed_(factsOf(plan.scheme).sealed) {}

  /// `cipher` may be `scrambled.data`.
  void seal(const Plane& plane, std::uint32_t band, ByteSpan scrambled, std::uint8_t* cipher,
            std::uint8_t* tags) {
    std::uint8_t* tag = tags + (plane.firstBand + band) * kTagBytes;
    if (sealed_) return aead_.seal({plane.number, band, 0}, {}, scrambled, cipher, tag);
    aead_.seal({plane.number, band, 0}, scrambled, {}, nullptr, tag);
    std::memmove(cipher, scrambled.data, scrambled.size);
  }

  /// `scrambled` may be `cipher.data`, and is filled even when the band does not verify.
  bool open(const Plane& plane, std::uint32_t band, ByteSpan cipher, std::uint8_t* scrambled,
            const std::uint8_t* tags) {
    const std::uint8_t* tag = tags + (plane.firstBand + band) * kTagBytes;
    if (sealed_) return aead_.open({plane.number, band, 0}, {}, cipher, scrambled, tag);
    std::memmove(scrambled, cipher.data, cipher.size);
    return aead_.open({plane.number, band, 0}, {scrambled, cipher.size}, {}, nullptr, tag);
  }

 private:
  crypto::Aead aead_;
  bool sealed_;
};

}  // namespace chaoscrypt
