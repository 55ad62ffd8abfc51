// The cipher that seals bands and slots.
#pragma once

#include <array>
#include <memory>

#include "chaoscrypt/bytes.hpp"

namespace chaoscrypt::crypto {

/// RFC 8439 ChaCha20-Poly1305 under one key, for one thread. Messages are shorter than 2 GiB; tags are 16
/// bytes.
class Aead {
 public:
  using Nonce = std::array<std::uint32_t, 3>;

  explicit Aead(const Secret<32>& key);
  Aead(const Aead&) = delete;
  Aead& operator=(const Aead&) = delete;
  ~Aead();

  /// `cipher` may be `plain.data`.
  void seal(const Nonce& nonce, ByteSpan associated, ByteSpan plain, std::uint8_t* cipher, std::uint8_t* tag);
  /// Fills `plain` even when it returns false.
  bool open(const Nonce& nonce, ByteSpan associated, ByteSpan cipher, std::uint8_t* plain,
            const std::uint8_t* tag);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace chaoscrypt::crypto
