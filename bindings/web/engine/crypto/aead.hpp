// Takes the place of the engine's header of this name, whose class holds OpenSSL's state.
#pragma once

#include <array>

#include "chaoscrypt/bytes.hpp"

namespace chaoscrypt::crypto {

class Aead {
 public:
  using Nonce = std::array<std::uint32_t, 3>;

  explicit Aead(const Secret<32>& key) : key_(key) {}

  void seal(const Nonce& nonce, ByteSpan associated, ByteSpan plain, std::uint8_t* cipher, std::uint8_t* tag);
  /// Fills `plain` even when it returns false.
  bool open(const Nonce& nonce, ByteSpan associated, ByteSpan cipher, std::uint8_t* plain,
            const std::uint8_t* tag);

 private:
  Secret<32> key_;
};

}  // namespace chaoscrypt::crypto
