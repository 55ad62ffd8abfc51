#pragma once

#include <cstddef>
#include <cstdint>

#include "chaoscrypt/host_device.hpp"

/// What the devices are asked to check, and what they answer.
namespace chaoscrypt::stress {

/// The type that CUDA's 64-bit atomics take.
using Word = unsigned long long;

struct Tally {
  Word checked = 0;
  Word wrong = 0;
  Word sum = 0;  ///< Of the words that a pattern's check read, modulo 2^64.

  /// A value that a device should have checked and did not is wrong too.
  Word wrongOf(Word due) const { return wrong + (checked > due ? checked - due : due - checked); }
};

/// Memory contents whose sum the CPU knows without reading them.
struct Pattern {
  Word first = 0;
  Word step = 0;

  CHAOSCRYPT_SHARED Word at(Word index) const { return first + index * step; }
  /// `words` is even.
  Word sumOf(Word words) const { return words * first + words / 2 * (words - 1) * step; }
};

/// A product of two matrices of small integers in half precision, C = A B^T.
struct Product {
  static constexpr int kSide = 1024;  ///< Rows of A and of B.
  static constexpr int kDepth = 64;
  static constexpr int kLargest = 31;
  /// How often a GPU adds the product up. Every partial sum stays below 2^23, and so exact in a float.
  static constexpr int kRepeats = 128;
  static_assert(kLargest * kLargest * kDepth * kRepeats < 1 << 23);

  /// A and B are stored as tensor cores read them: in blocks of 8 x 8, a row of blocks after another.
  static constexpr int indexOf(int row, int k) {
    return row / 8 * 8 * kDepth + k / 8 * 64 + row % 8 * 8 + k % 8;
  }

  const std::uint16_t* a;
  const std::uint16_t* b;
  const float* answer;  ///< In raster order.
};

}  // namespace chaoscrypt::stress
