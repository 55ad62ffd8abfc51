#include "crypto/digest.hpp"

#include <openssl/crypto.h>
#include <openssl/evp.h>

#include "crypto/openssl.hpp"

namespace chaoscrypt::crypto {

Digest sha256(ByteSpan data) {
  const ForkBarrier barrier;
  // Fetched once and kept for the life of the process: a fetch takes a lock.
  static const EVP_MD* const kSha256 = checked(EVP_MD_fetch(nullptr, "SHA256", nullptr), "fetching SHA-256");
  Digest digest;
  check(EVP_Digest(data.data, data.size, digest.data(), nullptr, kSha256, nullptr) == 1, "SHA-256");
  return digest;
}

Digest hmacSha256(ByteSpan key, ByteSpan data) {
  const ForkBarrier barrier;
  Digest digest;
  checked(EVP_Q_mac(nullptr, "HMAC", nullptr, "SHA256", nullptr, key.data, key.size, data.data, data.size,
                    digest.data(), digest.size(), nullptr),
          "HMAC-SHA256");
  return digest;
}

bool sameDigest(const Digest& a, const Digest& b) {
  return CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

}  // namespace chaoscrypt::crypto
