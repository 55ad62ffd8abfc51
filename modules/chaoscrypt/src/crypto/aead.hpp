#pragma once

#include <openssl/evp.h>

#include <array>

#include "chaoscrypt/bytes.hpp"
#include "crypto/openssl.hpp"

namespace chaoscrypt::crypto {

/// RFC 8439 ChaCha20-Poly1305 under one key, for one thread. Messages are shorter than 2 GiB; tags are 16
/// bytes.
class Aead {
 public:
  using Nonce = std::array<std::uint32_t, 3>;

  explicit Aead(const Secret<32>& key);

  /// `cipher` may be `plain.data`.
  void seal(const Nonce& nonce, ByteSpan associated, ByteSpan plain, std::uint8_t* cipher, std::uint8_t* tag);
  /// Fills `plain` even when it returns false.
  bool open(const Nonce& nonce, ByteSpan associated, ByteSpan cipher, std::uint8_t* plain,
            const std::uint8_t* tag);

 private:
  void run(bool encrypt, const Nonce& nonce, ByteSpan associated, ByteSpan in, std::uint8_t* out);

  Owned<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> context_;
};

}  // namespace chaoscrypt::crypto
