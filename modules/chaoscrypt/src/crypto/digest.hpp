#pragma once

#include <array>

#include "chaoscrypt/bytes.hpp"

namespace chaoscrypt::crypto {

using Digest = std::array<std::uint8_t, 32>;

Digest sha256(ByteSpan data);
Digest hmacSha256(ByteSpan key, ByteSpan data);
/// Takes the same time wherever the two differ.
bool sameDigest(const Digest& a, const Digest& b);

}  // namespace chaoscrypt::crypto
