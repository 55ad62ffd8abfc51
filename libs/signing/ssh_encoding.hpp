// How OpenSSH writes keys and signatures: strings after their lengths, in Base64 between two lines.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "chaoscrypt/bytes.hpp"

namespace chaoscrypt::signing {

/// Each after its length in four bytes.
std::string packed(std::initializer_list<std::string_view> strings);

/// Past the end of its bytes it gives empty strings and zeros, and has failed.
class Unpacker {
 public:
  explicit Unpacker(ByteSpan bytes) : rest_(bytes.text()) {}

  std::string_view bytes(std::size_t count);
  std::uint32_t number();
  std::string_view string() { return bytes(number()); }
  bool tookAll() const { return !failed_ && rest_.empty(); }

 private:
  std::string_view rest_;
  bool failed_ = false;
};

std::string toBase64(ByteSpan bytes);
/// It passes over white space. Empty for what is not Base64.
SecretBytes fromBase64(std::string_view text);

/// `label` is such as "SSH SIGNATURE".
std::string armoured(const std::string& label, ByteSpan bytes);
/// None if the text has no such block.
std::optional<SecretBytes> unarmoured(const std::string& label, std::string_view text);

}  // namespace chaoscrypt::signing
