#include "crypto/kdf.hpp"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>

#include <array>

#include "crypto/openssl.hpp"

namespace chaoscrypt::crypto {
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

}  // namespace chaoscrypt::crypto
