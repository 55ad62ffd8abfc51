#pragma once

#include "kernels/unit.hpp"

namespace chaoscrypt::cuda {

struct ChaChaKey {
  std::uint32_t words[8];
};

CHAOSCRYPT_SHARED void quarterRound(std::uint32_t& a, std::uint32_t& b, std::uint32_t& c, std::uint32_t& d) {
  const auto mix = [](std::uint32_t& sum, std::uint32_t addend, std::uint32_t& turned, std::uint32_t bits) {
    sum += addend;
    turned = rotateLeft(turned ^ sum, bits);
  };
  mix(a, b, d, 16);
  mix(c, d, b, 12);
  mix(a, b, d, 8);
  mix(c, d, b, 7);
}

CHAOSCRYPT_SHARED void diagonalRound(std::uint32_t (&x)[16]) {
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < 4; ++i) quarterRound(x[i], x[4 + (i + 1) % 4], x[8 + (i + 2) % 4], x[12 + (i + 3) % 4]);
}

/// What is the same for every block of one key and nonce.
struct ChaChaStart {
  Unit columns[3];  ///< The nonce's columns of the state, after their first round.

  /// Three threads each set one column, 1 to 3, from its word of the nonce.
  CHAOSCRYPT_SHARED void set(const ChaChaKey& key, std::uint32_t column, std::uint32_t nonceWord) {
    columns[column - 1] = afterRound(initial(key, column, nonceWord));
  }

  /// A column before the first round. `last` is the counter, or a word of the nonce.
  static CHAOSCRYPT_SHARED Unit initial(const ChaChaKey& key, std::uint32_t column, std::uint32_t last) {
    const std::uint64_t constants = column < 2 ? 0x3320646e61707865 : 0x6b20657479622d32;
    return {{static_cast<std::uint32_t>(constants >> column % 2 * 32), key.words[column],
             key.words[4 + column], last}};
  }
  static CHAOSCRYPT_SHARED Unit afterRound(Unit column) {
    quarterRound(column.words[0], column.words[1], column.words[2], column.words[3]);
    return column;
  }
};

/// The block function of RFC 8439, section 2.3.
CHAOSCRYPT_SHARED void chachaBlock(const ChaChaKey& key, std::uint32_t counter,
                                   const std::uint32_t (&nonce)[3], const ChaChaStart& start,
                                   std::uint32_t (&x)[16]) {
  const auto initial = [&](int i) {
    return ChaChaStart::initial(key, i, i == 0 ? counter : nonce[(i + 2) % 3]);
  };
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < 4; ++i) {
    const Unit column = i == 0 ? ChaChaStart::afterRound(initial(0)) : start.columns[(i + 2) % 3];
    CHAOSCRYPT_UNROLL
    for (int j = 0; j < 4; ++j) x[4 * j + i] = column.words[j];
  }
  diagonalRound(x);
  CHAOSCRYPT_UNROLL_BY(3)
  for (int pair = 1; pair < 10; ++pair) {
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < 4; ++i) quarterRound(x[i], x[4 + i], x[8 + i], x[12 + i]);
    diagonalRound(x);
  }
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < 16; ++i) x[i] += initial(i % 4).words[i / 4];
}

}  // namespace chaoscrypt::cuda
