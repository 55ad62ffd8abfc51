// SHA-256, by which a model or a picture is known again.
#pragma once

#include <openssl/sha.h>

#include <array>
#include <string>

#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/error.hpp"

namespace chaoscrypt::detect {

/// As sha256sum prints it.
inline std::string sha256Text(ByteSpan bytes) {
  std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
  if (SHA256(bytes.data, bytes.size, digest.data()) == nullptr)
    throw Error(ErrorCode::System, "OpenSSL cannot compute SHA-256.");
  constexpr const char* kDigits = "0123456789abcdef";
  std::string text;
  for (const std::uint8_t byte : digest) text += {kDigits[byte >> 4], kDigits[byte & 15]};
  return text;
}

}  // namespace chaoscrypt::detect
