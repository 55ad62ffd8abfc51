// Big-endian fields and samples.
#pragma once

#include <cstdint>

#include "chaoscrypt/bytes.hpp"

namespace chaoscrypt::imageio {

inline std::uint32_t loadBigEndian(const std::uint8_t* bytes, std::size_t size = 4) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < size; ++i) value = value << 8 | bytes[i];
  return value;
}

inline void appendBigEndian(Bytes& bytes, std::uint32_t value) {
  for (int shift = 24; shift >= 0; shift -= 8) bytes.push_back(static_cast<std::uint8_t>(value >> shift));
}

/// Copies 16-bit samples to or from big-endian order.
inline void copySwapped(const std::uint8_t* from, std::uint8_t* to, std::size_t bytes) {
  for (std::size_t i = 0; i < bytes; i += 2) {
    to[i] = from[i + 1];
    to[i + 1] = from[i];
  }
}

}  // namespace chaoscrypt::imageio
