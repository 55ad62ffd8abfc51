#pragma once

#include "kernels/chacha20.hpp"
#include "kernels/poly1305.hpp"

/// The kernels' ChaCha20 and Poly1305 on any input, as test vectors need them.
namespace chaoscrypt::test {

struct PrimitiveJob {
  cuda::ChaChaKey chachaKey;
  std::uint32_t counter;
  std::uint32_t nonce[3];
  std::uint32_t keystream[16];

  cuda::Unit polyKey[2];
  cuda::Unit message[256];  ///< A short last block ends with its 1 and zeros.
  std::uint32_t size;
  cuda::poly1305::Number sum;
  cuda::Unit tag;

  CHAOSCRYPT_SHARED std::uint32_t blocks() const { return (size + 15) / 16; }
  CHAOSCRYPT_SHARED cuda::poly1305::Wide whole(std::uint32_t i) const { return {message[i], 1}; }
  CHAOSCRYPT_SHARED cuda::poly1305::Wide any(std::uint32_t i) const {
    return {message[i], i < size / 16 ? 1U : 0U};
  }
};

/// For a block of 32 threads.
template <class Block>
CHAOSCRYPT_SHARED void runPrimitives(const Block& block, PrimitiveJob& job) {
  block.each([&](std::uint32_t lane) {
    cuda::poly1305::addShare(job.sum, cuda::poly1305::laneShare(job.polyKey[0], job, lane));
  });
  block.each([&](std::uint32_t lane) {
    if (lane == 0) job.tag = cuda::poly1305::tag(job.sum, job.polyKey[1]);
    if (lane != 1) return;
    cuda::ChaChaStart start;
    for (std::uint32_t i = 0; i < 3; ++i) start.set(job.chachaKey, i + 1, job.nonce[i]);
    cuda::chachaBlock(job.chachaKey, job.counter, job.nonce, start, job.keystream);
  });
}

void runPrimitivesOnGpu(PrimitiveJob& job);

}  // namespace chaoscrypt::test
