#include "signing/digest.hpp"

#include <algorithm>

#include "signing/openssl.hpp"

namespace chaoscrypt::signing {

Digest::Digest(Hash hash) : hash_(hash), state_(newContext()) {
  check(EVP_DigestInit_ex(state_.get(), hash == Hash::Sha256 ? EVP_sha256() : EVP_sha512(), nullptr));
}

Digest& Digest::add(ByteSpan bytes) {
  check(EVP_DigestUpdate(state_.get(), bytes.data, bytes.size));
  size_ += bytes.size;
  return *this;
}

Digest& Digest::add(const InputFile& file, std::uint64_t end) {
  constexpr std::uint64_t kStep = 1 << 20;
  for (end = std::min(end, file.size()); size_ < end;) add(file.bytesAt(size_, std::min(kStep, end - size_)));
  return *this;
}

Bytes Digest::value() const {
  const Context copy = newContext();
  Bytes value(EVP_MD_CTX_get_size(state_.get()));
  check(EVP_MD_CTX_copy_ex(copy.get(), state_.get()));
  check(EVP_DigestFinal_ex(copy.get(), value.data(), nullptr));
  return value;
}

std::string Digest::text() const {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const std::uint8_t byte : value()) text += {kDigits[byte >> 4], kDigits[byte & 15]};
  return text;
}

}  // namespace chaoscrypt::signing
