#pragma once

#include <cstring>

#include "chaoscrypt/limits.hpp"
#include "container/header.hpp"
#include "keys/schedule.hpp"

/// Headers that no writer makes, as a sender who knows the file key can make them.
namespace chaoscrypt::test {

inline FileKey fileKeyOf(const Envelope& envelope, const Key& key) {
  return SlotOpener(key, limits::kDefaultMaxScryptLogN).open(parseHeader(envelope).fields.slots);
}

/// Ends any bytes as a header with a size, a MAC and a checksum that all hold.
inline Bytes signedHeader(Bytes body, const FileKey& fileKey) {
  constexpr std::size_t kNonceOffset = 37;
  body.resize(std::max(body.size(), kNonceOffset + sizeof(ImageNonce)));
  const auto size = static_cast<std::uint32_t>(body.size() + 40);
  std::memcpy(&body[kHeaderMagic.size()], &size, sizeof size);
  const ImageKeys keys = deriveImageKeys(fileKey, {&body[kNonceOffset], sizeof(ImageNonce)}, body, "");
  const crypto::Digest mac = crypto::hmacSha256(keys.mac, body);
  return finishHeader(std::move(body), mac);
}

}  // namespace chaoscrypt::test
