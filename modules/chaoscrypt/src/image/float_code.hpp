#pragma once

#include <cstddef>
#include <cstdint>

#include "chaoscrypt/image.hpp"

namespace chaoscrypt {

/// Holds an integer k of `bytes` bytes in a float sample, as k / 256^bytes. No NaN, infinity or denormal
/// arises, so no tool has a reason to change one. Only integer arithmetic is used, which no compiler flag can
/// bend.
struct FloatCode {
  int mantissaBits;
  int bias;
  std::size_t bytes;

  static FloatCode of(Sample sample) {
    if (sample == Sample::F16) return {10, 15, 1};
    if (sample == Sample::BF16) return {7, 127, 1};
    return sample == Sample::F32 ? FloatCode{23, 127, 3} : FloatCode{52, 1023, 6};
  }

  std::uint64_t encode(std::uint64_t k) const {
    if (k == 0) return 0;
    const int top = 63 - __builtin_clzll(k);
    const std::uint64_t exponent = bias + top - bits();
    return exponent << mantissaBits | (k << (mantissaBits - top) & mantissaMask());
  }

  /// Rounds down, and clamps to the range of k.
  std::uint64_t decode(std::uint64_t sample) const {
    const auto top = static_cast<int>(sample >> mantissaBits) - bias + bits();
    if (top < 0 || (sample >> mantissaBits) > 2U * bias + 1) return 0;
    if (top >= bits()) return (std::uint64_t{1} << bits()) - 1;
    return ((sample & mantissaMask()) + mantissaMask() + 1) >> (mantissaBits - top);
  }

 private:
  int bits() const { return static_cast<int>(8 * bytes); }
  std::uint64_t mantissaMask() const { return (std::uint64_t{1} << mantissaBits) - 1; }
};

}  // namespace chaoscrypt
