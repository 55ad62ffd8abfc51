#include "carrier/chunk.hpp"

#include "image/sample_word.hpp"

namespace chaoscrypt {
namespace {

/// The CRC-32 of PNG and zlib. Table n advances a byte over n + 1 bytes, so that a word takes one step.
constexpr auto kTables = [] {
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

std::uint32_t addWord(std::uint32_t crc, std::uint32_t word) {
  crc ^= word;
  return kTables[3][crc & 0xff] ^ kTables[2][crc >> 8 & 0xff] ^ kTables[1][crc >> 16 & 0xff] ^
         kTables[0][crc >> 24];
}

}  // namespace

std::uint32_t Chunk::crc(std::uint32_t index) const {
  std::uint32_t crc = addWord(~0U, index);
  for (std::size_t i = 0; i < kDataBytes; i += 4) crc = addWord(crc, loadWord<std::uint32_t>(&data[i]));
  return ~crc;
}

}  // namespace chaoscrypt
