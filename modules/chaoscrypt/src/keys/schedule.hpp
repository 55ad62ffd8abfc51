#pragma once

#include <string_view>

#include "chaoscrypt/chaos/keystream.hpp"
#include "chaoscrypt/plane.hpp"
#include "keys/slots.hpp"

namespace chaoscrypt {

/// The keys of one image. They depend on its whole header, and on the caller's context.
struct ImageKeys {
  Secret<32> mac;
  Secret<32> aead;
  Secret<sizeof(chaos::KeystreamKey)> keystream;
};

ImageKeys deriveImageKeys(const FileKey& fileKey, ByteSpan nonce, ByteSpan headerBody,
                          std::string_view context);

/// Independent of the nonce, so that a video sorts once.
PermutationKey derivePermutationKey(const FileKey& fileKey, std::uint32_t width, std::uint32_t height);

}  // namespace chaoscrypt
