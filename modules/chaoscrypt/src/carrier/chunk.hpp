#pragma once

#include <array>
#include <cstdint>

namespace chaoscrypt {

/// A piece of the trailer, header and tags, with a checksum that shows which of its two copies is whole.
struct Chunk {
  static constexpr std::size_t kDataBytes = 60;

  std::array<std::uint8_t, kDataBytes> data{};
  std::uint32_t checksum = 0;

  void close(std::uint32_t index) { checksum = crc(index); }
  bool isWhole(std::uint32_t index) const { return checksum == crc(index); }
  std::uint8_t* bytes() { return reinterpret_cast<std::uint8_t*>(this); }

 private:
  std::uint32_t crc(std::uint32_t index) const;
};
static_assert(sizeof(Chunk) == 64);

}  // namespace chaoscrypt
