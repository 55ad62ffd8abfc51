#pragma once

#include "chaoscrypt/bytes.hpp"

namespace chaoscrypt::crypto {

/// RFC 5869 with SHA-256. `salt` is not empty.
void hkdf(ByteSpan secret, ByteSpan salt, ByteSpan info, std::uint8_t* out, std::size_t size);

template <std::size_t N>
Secret<N> hkdf(ByteSpan secret, ByteSpan salt, ByteSpan info) {
  Secret<N> derived;
  hkdf(secret, salt, info, derived.data(), N);
  return derived;
}

/// RFC 7914 with r = 8 and p = 1. It takes 2^logN KiB of memory.
Secret<32> scrypt(ByteSpan passphrase, ByteSpan salt, int logN);

}  // namespace chaoscrypt::crypto
