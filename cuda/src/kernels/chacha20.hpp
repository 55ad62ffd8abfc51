#pragma once

#include "kernels/unit.hpp"

namespace chaoscrypt::cuda {

struct ChaChaKey {
  std::uint32_t words[8];
};

CHAOSCRYPT_SHARED void quarterRound(std::uint32_t& a, std::uint32_t& b, std::uint32_t& c, std::uint32_t& d) {
  const auto mix = [](std::uint32_t& sum, std::uint32_t addend, std::uint32_t& turned, std::uint32_t bits) {
    sum += addend;
    turned = funnelRight(turned ^ sum, turned ^ sum, 32 - bits);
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

CHAOSCRYPT_SHARED void doubleRound(std::uint32_t (&x)[16]) {
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < 4; ++i) quarterRound(x[i], x[4 + i], x[8 + i], x[12 + i]);
  diagonalRound(x);
}

/// A column of the state before the first round. `last` is the counter, or a word of the nonce.
CHAOSCRYPT_SHARED Unit chachaColumn(const ChaChaKey& key, std::uint32_t column, std::uint32_t last) {
  const std::uint64_t constants = column < 2 ? 0x3320646e61707865 : 0x6b20657479622d32;
  return {{static_cast<std::uint32_t>(constants >> column % 2 * 32), key.words[column], key.words[4 + column], last}};
}

CHAOSCRYPT_SHARED Unit afterFirstRound(Unit column) {
  quarterRound(column.words[0], column.words[1], column.words[2], column.words[3]);
  return column;
}

/// The block function of RFC 8439, section 2.3. The first round of the nonce's three columns is the same for every
/// counter, so the caller brings them, from afterFirstRound.
CHAOSCRYPT_SHARED void chachaBlock(const ChaChaKey& key, std::uint32_t counter, const std::uint32_t (&nonce)[3],
                                   const Unit (&nonceColumns)[3], std::uint32_t (&x)[16]) {
  const auto start = [&](int i) { return chachaColumn(key, i, i == 0 ? counter : nonce[(i + 2) % 3]); };
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < 4; ++i) {
    const Unit column = i == 0 || !V_COLUMNS ? afterFirstRound(start(i)) : nonceColumns[(i + 2) % 3];
    CHAOSCRYPT_UNROLL
    for (int j = 0; j < 4; ++j) x[4 * j + i] = column.words[j];
  }
  diagonalRound(x);
  CHAOSCRYPT_UNROLL
  for (int round = 1; round < V_PEEL; ++round) doubleRound(x);
#ifdef __CUDA_ARCH__
  V_PRAGMA_UNROLL(V_UNROLL)
#endif
  for (int round = V_PEEL; round < 10; ++round) doubleRound(x);
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < 16; ++i) x[i] += start(i % 4).words[i / 4];
}

}  // namespace chaoscrypt::cuda
