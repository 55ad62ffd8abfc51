// The standard hashes, key derivations, key agreement and random numbers. Only this folder calls OpenSSL.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "chaoscrypt/bytes.hpp"

namespace chaoscrypt::crypto {

using Digest = std::array<std::uint8_t, 32>;

Digest sha256(ByteSpan data);
Digest hmacSha256(ByteSpan key, ByteSpan data);
/// Takes the same time wherever the two differ.
bool sameDigest(const Digest& a, const Digest& b);

/// RFC 5869 with SHA-256. `salt` is not empty, and `size` is at most 8,160.
void hkdf(ByteSpan secret, ByteSpan salt, ByteSpan info, std::uint8_t* out, std::size_t size);

template <std::size_t N>
Secret<N> hkdf(ByteSpan secret, ByteSpan salt, ByteSpan info) {
  Secret<N> derived;
  hkdf(secret, salt, info, derived.data(), N);
  return derived;
}

/// RFC 7914 with r = 8 and p = 1. It takes 2^logN KiB of memory.
Secret<32> scrypt(ByteSpan passphrase, ByteSpan salt, int logN);

using PublicKey = std::array<std::uint8_t, 32>;

PublicKey x25519PublicKey(ByteSpan secret);
/// None where `peer` is a point of small order, whose shared secret is all zeros.
std::optional<Secret<32>> x25519(ByteSpan secret, ByteSpan peer);

/// Up to 256 bytes, straight from the operating system: no state that a fork could copy.
void fillRandom(std::uint8_t* bytes, std::size_t count);

template <class Array>
Array random() {
  Array bytes;
  fillRandom(bytes.data(), bytes.size());
  return bytes;
}

}  // namespace chaoscrypt::crypto
