#include "chaoscrypt/digest.hpp"

#include "chaoscrypt/key.hpp"
#include "crypto/primitives.hpp"

namespace chaoscrypt {
namespace {

std::string textOf(const crypto::Digest& digest) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const std::uint8_t byte : digest) text += {kDigits[byte >> 4], kDigits[byte & 15]};
  return text;
}

}  // namespace

std::string sha256Text(ByteSpan bytes) {
  return textOf(crypto::sha256(bytes));
}

std::string hmacText(ByteSpan key, ByteSpan bytes) {
  return textOf(crypto::hmacSha256(crypto::sha256(key), bytes));
}

std::string Key::fingerprint() const {
  if (kind_ == Kind::Passphrase) return "";
  const Key named = kind_ == Kind::Raw ? *this : recipient();
  const std::string digits = hmacText(named.material(), std::string_view("chaoscrypt 1 fingerprint"));
  return digits.substr(0, 4) + '-' + digits.substr(4, 4) + '-' + digits.substr(8, 4) + '-' +
         digits.substr(12, 4);
}

}  // namespace chaoscrypt
