// SHA256_Init and its kin are deprecated, but they alone take no lock and no memory. Through EVP, setting up
// an image's hashes costs ten times as much as computing them, and threads wait for each other.
#define OPENSSL_SUPPRESS_DEPRECATED

#include "crypto/primitives.hpp"

#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <sys/random.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <initializer_list>
#include <system_error>

#include "chaoscrypt/error.hpp"
#include "crypto/openssl.hpp"

namespace chaoscrypt::crypto {
namespace {

/// A hash in progress. It may stand for a key, so it is wiped.
class Sha256 {
 public:
  Sha256() { check(SHA256_Init(&state_) == 1, "SHA-256"); }
  Sha256(const Sha256&) = default;
  Sha256& operator=(const Sha256&) = delete;
  ~Sha256() { wipe(&state_, sizeof state_); }

  void add(ByteSpan data) { check(SHA256_Update(&state_, data.data, data.size) == 1, "SHA-256"); }
  void finish(Digest& digest) { check(SHA256_Final(digest.data(), &state_) == 1, "SHA-256"); }

 private:
  SHA256_CTX state_;
};

/// RFC 2104. The key is hashed once, for any number of messages.
class Hmac {
 public:
  explicit Hmac(ByteSpan key) {
    Secret<SHA256_CBLOCK> block;
    if (key.size > block.size()) {
      std::copy_n(sha256(key).begin(), sizeof(Digest), block.begin());
    } else {
      std::copy(key.begin(), key.end(), block.begin());
    }
    for (std::uint8_t& byte : block) byte ^= 0x36;
    inner_.add(block);
    for (std::uint8_t& byte : block) byte ^= 0x36 ^ 0x5c;
    outer_.add(block);
  }

  /// `mac` may be one of the parts.
  void sign(std::initializer_list<ByteSpan> parts, Digest& mac) const {
    Sha256 inner = inner_;
    for (const ByteSpan part : parts) inner.add(part);
    inner.finish(mac);
    Sha256 outer = outer_;
    outer.add(mac);
    outer.finish(mac);
  }

 private:
  Sha256 inner_;
  Sha256 outer_;
};

}  // namespace

Digest sha256(ByteSpan data) {
  Sha256 hash;
  hash.add(data);
  Digest digest;
  hash.finish(digest);
  return digest;
}

Digest hmacSha256(ByteSpan key, ByteSpan data) {
  Digest mac;
  Hmac(key).sign({data}, mac);
  return mac;
}

bool sameDigest(const Digest& a, const Digest& b) {
  return CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

void hkdf(ByteSpan secret, ByteSpan salt, ByteSpan info, std::uint8_t* out, std::size_t size) {
  Secret<sizeof(Digest)> block;
  Hmac(salt).sign({secret}, block);
  const Hmac expansion(block);
  std::uint8_t counter = 1;
  for (std::size_t done = 0; done < size; done += block.size(), ++counter) {
    expansion.sign({{block.data(), done == 0 ? 0 : block.size()}, info, {&counter, 1}}, block);
    std::copy_n(block.begin(), std::min(block.size(), size - done), out + done);
  }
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
