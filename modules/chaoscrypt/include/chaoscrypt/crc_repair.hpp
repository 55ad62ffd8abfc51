// Mends a single flipped bit, which a CRC-32 can locate.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace chaoscrypt {

/// `error` is the bytes' CRC, as in PNG, XOR the one that was stored. False if no single bit explains it.
inline bool mendOneBit(std::uint8_t* bytes, std::size_t size, std::uint32_t error) {
  if ((error & (error - 1)) == 0) return true;  // Sound, or the CRC itself was hit.
  constexpr std::uint32_t kPolynomial = 0xedb88320;
  // Further back, too many other faults would look like one bit.
  constexpr std::uint64_t kMostBits = (4 << 20) * 8 + 64;
  std::uint32_t effect = kPolynomial;
  for (std::uint64_t back = 0; back < std::min(std::uint64_t{8} * size, kMostBits); ++back) {
    if (effect == error) {
      bytes[size - 1 - back / 8] ^= 0x80 >> back % 8;
      return true;
    }
    effect = effect >> 1 ^ (effect & 1) * kPolynomial;
  }
  return false;
}

}  // namespace chaoscrypt
