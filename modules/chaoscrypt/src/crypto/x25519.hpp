#pragma once

#include <array>
#include <optional>

#include "chaoscrypt/bytes.hpp"

namespace chaoscrypt::crypto {

using PublicKey = std::array<std::uint8_t, 32>;

PublicKey x25519PublicKey(ByteSpan secret);
/// None where `peer` is a point of small order, whose shared secret is all zeros.
std::optional<Secret<32>> x25519(ByteSpan secret, ByteSpan peer);

}  // namespace chaoscrypt::crypto
