#pragma once

#include <memory>
#include <vector>

#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/chaos/keystream.hpp"
#include "chaoscrypt/envelope.hpp"
#include "chaoscrypt/image.hpp"
#include "chaoscrypt/plane.hpp"
#include "chaoscrypt/region.hpp"

namespace chaoscrypt {

class PermutationCache;

/// Everything a back end needs for one image. It holds that image's keys: encrypt one picture with it, once.
struct Plan {
  ImageInfo image;
  Scheme scheme = Scheme::Sealed;
  Region region;
  /// Every covered pixel is opaque, and only its colour samples are encrypted.
  bool alphaOmitted = false;

  std::vector<Plane> planes;
  std::vector<Plane> attachmentPlanes;
  std::uint32_t imageBands = 0;  ///< The attachment's bands follow these.

  Secret<32> aeadKey;
  Secret<sizeof(chaos::KeystreamKey)> keystreamKeyBytes;
  std::shared_ptr<PermutationCache> permutations;

  /// The bytes of a covered pixel that are encrypted.
  std::size_t cipherBytes() const {
    return image.format.pixelBytes() - (alphaOmitted ? image.format.sampleBytes() : 0);
  }
  chaos::KeystreamKey keystreamKey() const;
};

}  // namespace chaoscrypt
