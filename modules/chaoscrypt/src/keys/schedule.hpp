#pragma once

#include <array>
#include <atomic>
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

/// Remembers the keys of the first few sizes that it is asked to. Thread-safe, and it takes no lock.
class PermutationKeys {
 public:
  explicit PermutationKeys(const FileKey& fileKey) : fileKey_(fileKey) {}
  PermutationKeys(const PermutationKeys&) = delete;
  PermutationKeys& operator=(const PermutationKeys&) = delete;
  ~PermutationKeys();

  PermutationKey get(std::uint32_t width, std::uint32_t height, bool remember) const;

 private:
  struct Entry {
    std::atomic<std::uint64_t> size{0};  ///< Set once the key is.
    PermutationKey key{};
  };

  const FileKey& fileKey_;
  mutable std::array<Entry, 16> entries_;
  mutable std::atomic<std::size_t> taken_{0};
};

}  // namespace chaoscrypt
