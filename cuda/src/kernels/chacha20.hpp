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

/// The block function of RFC 8439, section 2.3.
CHAOSCRYPT_SHARED void chachaBlock(const ChaChaKey& key, std::uint32_t counter,
                                   const std::uint32_t (&nonce)[3], std::uint32_t (&x)[16]) {
  const std::uint32_t* const k = key.words;
  const std::uint32_t start[16] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574, k[0], k[1],
                                   k[2],       k[3],       k[4],       k[5],       k[6], k[7],
                                   counter,    nonce[0],   nonce[1],   nonce[2]};
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < 16; ++i) x[i] = start[i];
#ifdef __CUDA_ARCH__
#pragma unroll 2  // Unrolled in full, the kernel outgrows the instruction cache.
#endif
  for (int round = 0; round < 10; ++round) {
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < 4; ++i) quarterRound(x[i], x[4 + i], x[8 + i], x[12 + i]);
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < 4; ++i)
      quarterRound(x[i], x[4 + (i + 1) % 4], x[8 + (i + 2) % 4], x[12 + (i + 3) % 4]);
  }
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < 16; ++i) x[i] += start[i];
}

}  // namespace chaoscrypt::cuda
