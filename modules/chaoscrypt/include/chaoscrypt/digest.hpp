// SHA-256 and its HMAC, in hexadecimal.
#pragma once

#include <string>

#include "chaoscrypt/bytes.hpp"

namespace chaoscrypt {

std::string sha256Text(ByteSpan bytes);
std::string hmacText(ByteSpan key, ByteSpan bytes);

}  // namespace chaoscrypt
