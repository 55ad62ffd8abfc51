#include "crypto/primitives.hpp"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <sys/random.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "chaoscrypt/error.hpp"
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

namespace {

OSSL_PARAM octets(const char* name, ByteSpan bytes) {
  return OSSL_PARAM_construct_octet_string(name, const_cast<std::uint8_t*>(bytes.data), bytes.size);
}

}  // namespace

void hkdf(ByteSpan secret, ByteSpan salt, ByteSpan info, std::uint8_t* out, std::size_t size) {
  const ForkBarrier barrier;
  static EVP_KDF* const kHkdf = checked(EVP_KDF_fetch(nullptr, "HKDF", nullptr), "fetching HKDF");
  const Owned<EVP_KDF_CTX, EVP_KDF_CTX_free> context(checked(EVP_KDF_CTX_new(kHkdf), "HKDF"));
  char digest[] = "SHA256";
  const std::array<OSSL_PARAM, 5> parameters{
      OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, digest, 0), octets(OSSL_KDF_PARAM_KEY, secret),
      octets(OSSL_KDF_PARAM_SALT, salt), octets(OSSL_KDF_PARAM_INFO, info), OSSL_PARAM_construct_end()};
  check(EVP_KDF_derive(context.get(), out, size, parameters.data()) == 1, "HKDF");
}

Secret<32> scrypt(ByteSpan passphrase, ByteSpan salt, int logN) {
  const ForkBarrier barrier;
  const std::uint64_t cost = std::uint64_t{1} << logN;
  const std::uint64_t memoryAllowed = 2 * cost * 1024;
  Secret<32> key;
  check(EVP_PBE_scrypt(reinterpret_cast<const char*>(passphrase.data), passphrase.size, salt.data, salt.size,
                       cost, 8, 1, memoryAllowed, key.data(), key.size()) == 1,
        "deriving a key from the passphrase");
  return key;
}

namespace {

using OwnedKey = Owned<EVP_PKEY, EVP_PKEY_free>;

OwnedKey loadSecret(ByteSpan secret) {
  return OwnedKey(
      checked(EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, nullptr, secret.data, secret.size), "X25519"));
}

}  // namespace

PublicKey x25519PublicKey(ByteSpan secret) {
  const ForkBarrier barrier;
  PublicKey key;
  std::size_t size = key.size();
  check(EVP_PKEY_get_raw_public_key(loadSecret(secret).get(), key.data(), &size) == 1, "X25519");
  return key;
}

std::optional<Secret<32>> x25519(ByteSpan secret, ByteSpan peer) {
  const ForkBarrier barrier;
  const OwnedKey own = loadSecret(secret);
  const OwnedKey other(
      checked(EVP_PKEY_new_raw_public_key(EVP_PKEY_X25519, nullptr, peer.data, peer.size), "X25519"));
  const Owned<EVP_PKEY_CTX, EVP_PKEY_CTX_free> context(
      checked(EVP_PKEY_CTX_new(own.get(), nullptr), "X25519"));
  check(EVP_PKEY_derive_init(context.get()) == 1 && EVP_PKEY_derive_set_peer(context.get(), other.get()) == 1,
        "X25519");
  Secret<32> shared;
  std::size_t size = shared.size();
  // With both keys loaded, the all-zero result is the one reason for OpenSSL to refuse.
  if (EVP_PKEY_derive(context.get(), shared.data(), &size) != 1) {
    ERR_clear_error();
    return std::nullopt;
  }
  return shared;
}

void fillRandom(std::uint8_t* bytes, std::size_t count) {
  if (getentropy(bytes, count) != 0) {
    throw Error(ErrorCode::System,
                "the system gave no random bytes: " + std::generic_category().message(errno) + ".");
  }
}

}  // namespace chaoscrypt::crypto
