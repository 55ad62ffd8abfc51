#pragma once

#include <cstddef>
#include <cstdint>

namespace chaoscrypt::crypto {

/// Up to 256 bytes, straight from the operating system: no state that a fork could copy.
void fillRandom(std::uint8_t* bytes, std::size_t count);

template <class Array>
Array random() {
  Array bytes;
  fillRandom(bytes.data(), bytes.size());
  return bytes;
}

}  // namespace chaoscrypt::crypto
