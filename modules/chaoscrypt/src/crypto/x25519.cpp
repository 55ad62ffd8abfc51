#include "crypto/x25519.hpp"

#include <openssl/err.h>
#include <openssl/evp.h>

#include "crypto/openssl.hpp"

namespace chaoscrypt::crypto {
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

}  // namespace chaoscrypt::crypto
