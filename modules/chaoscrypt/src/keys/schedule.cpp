#include "keys/schedule.hpp"

#include <algorithm>
#include <cstring>

#include "base/byte_io.hpp"
#include "crypto/primitives.hpp"

namespace chaoscrypt {

using namespace std::string_view_literals;

ImageKeys deriveImageKeys(const FileKey& fileKey, ByteSpan nonce, ByteSpan headerBody,
                          std::string_view context) {
  ByteWriter info;
  info.reserve(128);
  info.bytes("chaoscrypt 1 image"sv);
  info.bytes(crypto::sha256(headerBody));
  info.bytes(crypto::sha256(context));
  const auto derived = crypto::hkdf<84>(fileKey, nonce, info.take());

  ImageKeys keys;
  std::memcpy(keys.mac.data(), &derived[0], keys.mac.size());
  std::memcpy(keys.aead.data(), &derived[32], keys.aead.size());
  std::memcpy(keys.keystream.data(), &derived[64], keys.keystream.size());
  return keys;
}

PermutationKey derivePermutationKey(const FileKey& fileKey, std::uint32_t width, std::uint32_t height) {
  const std::uint32_t size[] = {width, height};
  const auto derived =
      crypto::hkdf<sizeof(PermutationKey)>(fileKey, {size, sizeof size}, "chaoscrypt 1 permutation"sv);
  PermutationKey key;
  std::memcpy(&key, derived.data(), sizeof key);
  return key;
}

PermutationKeys::~PermutationKeys() {
  for (std::size_t i = 0; i < std::min<std::size_t>(taken_, entries_.size()); ++i)
    wipe(&entries_[i].key, sizeof(PermutationKey));
}

PermutationKey PermutationKeys::get(std::uint32_t width, std::uint32_t height, bool remember) const {
  const std::uint64_t size = std::uint64_t{width} << 32 | height;
  for (const Entry& entry : entries_) {
    if (entry.size == size) return entry.key;
  }
  const PermutationKey key = derivePermutationKey(fileKey_, width, height);
  if (!remember || taken_ >= entries_.size()) return key;
  if (const std::size_t own = taken_++; own < entries_.size()) {
    entries_[own].key = key;
    entries_[own].size = size;
  }
  return key;
}

}  // namespace chaoscrypt
