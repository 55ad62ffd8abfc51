// The engine's crypto folder, on libsodium. sodium_init() is not called: it picks among processors' vector
// code, of which there is none here, and seeds a generator that is not used.
#include <emscripten.h>
#include <emscripten/val.h>
#include <sodium/crypto_aead_chacha20poly1305.h>
#include <sodium/crypto_auth_hmacsha256.h>
#include <sodium/crypto_pwhash_scryptsalsa208sha256.h>
#include <sodium/crypto_scalarmult_curve25519.h>
#include <sodium/crypto_stream_chacha20.h>
#include <sodium/crypto_verify_32.h>
#include <sodium/utils.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "chaoscrypt/error.hpp"
#include "crypto/aead.hpp"
#include "crypto/primitives.hpp"

namespace chaoscrypt {

void wipe(void* data, std::size_t size) noexcept {
  sodium_memzero(data, size);
}

namespace crypto {
namespace {

const std::uint8_t* bytesOf(const Aead::Nonce& nonce) {
  return reinterpret_cast<const std::uint8_t*>(nonce.data());
}

void hmacOfParts(ByteSpan key, std::initializer_list<ByteSpan> parts, Digest& digest) {
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, key.data, key.size);
  for (const ByteSpan part : parts) crypto_auth_hmacsha256_update(&state, part.data, part.size);
  crypto_auth_hmacsha256_final(&state, digest.data());
  wipe(&state, sizeof state);
}

Secret<32> derive(ByteSpan passphrase, ByteSpan salt, int logN) {
  Secret<32> key;
  if (crypto_pwhash_scryptsalsa208sha256_ll(passphrase.data, passphrase.size, salt.data, salt.size,
                                            std::uint64_t{1} << logN, 8, 1, key.data(), key.size()) != 0) {
    throw std::bad_alloc();
  }
  return key;
}

/// scrypt reports no progress, so its time is foretold from a small run. The browser optimises the code
/// during the first of two.
double millisecondsToDerive(int logN) {
  constexpr int kSampleLogN = 12;
  const Digest nothing{};
  derive(nothing, nothing, kSampleLogN);
  const double start = emscripten_get_now();
  derive(nothing, nothing, kSampleLogN);
  return std::ldexp(emscripten_get_now() - start, logN - kSampleLogN);
}

}  // namespace

void Aead::seal(const Nonce& nonce, ByteSpan associated, ByteSpan plain, std::uint8_t* cipher,
                std::uint8_t* tag) {
  crypto_aead_chacha20poly1305_ietf_encrypt_detached(cipher, tag, nullptr, plain.data, plain.size,
                                                     associated.data, associated.size, nullptr,
                                                     bytesOf(nonce), key_.data());
}

bool Aead::open(const Nonce& nonce, ByteSpan associated, ByteSpan cipher, std::uint8_t* plain,
                const std::uint8_t* tag) {
  // Given a place for the result, libsodium would clear it on failure.
  const bool verified = crypto_aead_chacha20poly1305_ietf_decrypt_detached(
                            nullptr, nullptr, cipher.data, cipher.size, tag, associated.data, associated.size,
                            bytesOf(nonce), key_.data()) == 0;
  return crypto_stream_chacha20_ietf_xor_ic(plain, cipher.data, cipher.size, bytesOf(nonce), 1,
                                            key_.data()) == 0 &&
         verified;
}

Digest sha256(ByteSpan data) {
  Digest digest;
  crypto_hash_sha256(digest.data(), data.data, data.size);
  return digest;
}

Digest hmacSha256(ByteSpan key, ByteSpan data) {
  Digest digest;
  hmacOfParts(key, {data}, digest);
  return digest;
}

bool sameDigest(const Digest& a, const Digest& b) {
  return crypto_verify_32(a.data(), b.data()) == 0;
}

// libsodium has its own from 1.0.19 on.
void hkdf(ByteSpan secret, ByteSpan salt, ByteSpan info, std::uint8_t* out, std::size_t size) {
  Secret<32> key;
  Secret<32> block;
  hmacOfParts(salt, {secret}, key);
  std::uint8_t number = 1;
  for (std::size_t done = 0; done < size; done += block.size(), ++number) {
    hmacOfParts(key, {{block.data(), done > 0 ? block.size() : 0}, info, {&number, 1}}, block);
    std::copy_n(block.begin(), std::min(block.size(), size - done), out + done);
  }
}

Secret<32> scrypt(ByteSpan passphrase, ByteSpan salt, int logN) {
  const emscripten::val tell = emscripten::val::module_property("onDerivation");
  tell(millisecondsToDerive(logN));
  Secret<32> key = derive(passphrase, salt, logN);
  tell();
  return key;
}

PublicKey x25519PublicKey(ByteSpan secret) {
  PublicKey key;
  crypto_scalarmult_curve25519_base(key.data(), secret.data);
  return key;
}

std::optional<Secret<32>> x25519(ByteSpan secret, ByteSpan peer) {
  Secret<32> shared;
  if (crypto_scalarmult_curve25519(shared.data(), secret.data, peer.data) != 0) return std::nullopt;
  return shared;
}

// Emscripten's getentropy() is the browser's crypto.getRandomValues().
void fillRandom(std::uint8_t* bytes, std::size_t count) {
  if (getentropy(bytes, count) != 0) throw Error(ErrorCode::System, "the browser gave no random bytes.");
}

}  // namespace crypto
}  // namespace chaoscrypt
