#include "signing/ssh_encoding.hpp"

#include <climits>

#include "signing/openssl.hpp"

namespace chaoscrypt::signing {

std::string packed(std::initializer_list<std::string_view> strings) {
  std::string bytes;
  for (const std::string_view string : strings) {
    for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(string.size() >> shift);
    bytes += string;
  }
  return bytes;
}

std::string_view Unpacker::bytes(std::size_t count) {
  failed_ = failed_ || count > rest_.size();
  const std::string_view taken = rest_.substr(0, failed_ ? 0 : count);
  rest_.remove_prefix(taken.size());
  return taken;
}

std::uint32_t Unpacker::number() {
  std::uint32_t number = 0;
  for (const char byte : bytes(4)) number = number << 8 | static_cast<std::uint8_t>(byte);
  return number;
}

std::string toBase64(ByteSpan bytes) {
  Bytes text((bytes.size + 2) / 3 * 4 + 1);
  text.resize(EVP_EncodeBlock(text.data(), bytes.data, static_cast<int>(bytes.size)));
  return std::string(ByteSpan(text).text());
}

SecretBytes fromBase64(std::string_view text) {
  const std::unique_ptr<EVP_ENCODE_CTX, void (*)(EVP_ENCODE_CTX*)> context(EVP_ENCODE_CTX_new(),
                                                                           EVP_ENCODE_CTX_free);
  check(context && text.size() < INT_MAX ? 1 : 0);
  EVP_DecodeInit(context.get());
  SecretBytes bytes(text.size() + 1);
  int most = 0;
  int rest = 0;
  const int size = static_cast<int>(text.size());
  if (EVP_DecodeUpdate(context.get(), bytes.data(), &most, ByteSpan(text).data, size) < 0 ||
      EVP_DecodeFinal(context.get(), bytes.data() + most, &rest) < 0)
    return {};
  bytes.resize(most + rest);
  return bytes;
}

std::string armoured(const std::string& label, ByteSpan bytes) {
  constexpr std::size_t kColumns = 70;
  const std::string digits = toBase64(bytes);
  std::string text = "-----BEGIN " + label + "-----\n";
  for (std::size_t first = 0; first < digits.size(); first += kColumns)
    text += digits.substr(first, kColumns) + '\n';
  return text + "-----END " + label + "-----\n";
}

std::optional<SecretBytes> unarmoured(const std::string& label, std::string_view text) {
  const std::string head = "-----BEGIN " + label + "-----";
  const std::size_t begin = text.find(head);
  if (begin == std::string_view::npos) return std::nullopt;
  text.remove_prefix(begin + head.size());
  const std::size_t end = text.find("-----END " + label + "-----");
  return end == std::string_view::npos ? SecretBytes() : fromBase64(text.substr(0, end));
}

}  // namespace chaoscrypt::signing
