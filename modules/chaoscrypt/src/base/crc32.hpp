// The CRC-32 of PNG and zlib.
#pragma once

#include <array>
#include <cstring>

#include "chaoscrypt/bytes.hpp"

namespace chaoscrypt {

/// Table n advances a byte over n + 1 bytes, so that a word takes one step.
inline constexpr auto kCrcTables = [] {
  std::array<std::array<std::uint32_t, 256>, 4> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t crc = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xedb88320U;
      table[byte] = crc;
    }
  }
  return tables;
}();

/// `before` is the CRC of the bytes in front of these.
inline std::uint32_t crc32(ByteSpan bytes, std::uint32_t before = 0) {
  std::uint32_t crc = ~before;
  std::size_t at = 0;
  for (std::uint32_t word = 0; at + sizeof word <= bytes.size; at += sizeof word) {
    std::memcpy(&word, bytes.data + at, sizeof word);
    crc ^= word;
    crc = kCrcTables[3][crc & 0xff] ^ kCrcTables[2][crc >> 8 & 0xff] ^ kCrcTables[1][crc >> 16 & 0xff] ^
          kCrcTables[0][crc >> 24];
  }
  for (; at < bytes.size; ++at) crc = crc >> 8 ^ kCrcTables[0][(crc ^ bytes.data[at]) & 0xff];
  return ~crc;
}

}  // namespace chaoscrypt
