#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace chaoscrypt {

template <class Word>
Word loadWord(const std::uint8_t* from) {
  Word word;
  std::memcpy(&word, from, sizeof word);
  return word;
}

template <class Word>
void storeWord(std::uint8_t* to, Word word) {
  std::memcpy(to, &word, sizeof word);
}

/// A little-endian number of up to 8 bytes.
inline std::uint64_t loadBytes(const std::uint8_t* from, std::size_t count) {
  std::uint64_t value = 0;
  while (count > 0) value = value << 8 | from[--count];
  return value;
}

inline void storeBytes(std::uint8_t* to, std::uint64_t value, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i, value >>= 8) to[i] = static_cast<std::uint8_t>(value);
}

/// Calls `run` with a value of the unsigned type of that many bytes, so that its loops know the size.
template <class Run>
auto withSampleWord(std::size_t sampleBytes, Run&& run) {
  if (sampleBytes == 1) return run(std::uint8_t{});
  if (sampleBytes == 2) return run(std::uint16_t{});
  if (sampleBytes == 4) return run(std::uint32_t{});
  return run(std::uint64_t{});
}

}  // namespace chaoscrypt
