// What the single calls and the batches of an Encryptor or Decryptor share.
#pragma once

#include "chaoscrypt/cuda/cipher_calls.hpp"
#include "guard.hpp"
#include "opencv2/chaoscrypt/decrypt.hpp"
#include "opencv2/chaoscrypt/encrypt.hpp"

namespace cv::chaoscrypt {

template <class Cipher>
struct Backends {
  template <class Keys>
  Backends(const Keys& keys, int logN) : cipher(keys, logN) {}

  engine::Place placeFor(bool onDevice, bool viaGpu) const {
    return {onDevice || viaGpu ? &gpu : nullptr, onDevice};
  }

  Cipher cipher;
  engine::cuda::CipherCalls gpu;
};

struct Encryptor::Engine : Backends<engine::Encryptor> {
  using Backends::Backends;
};

struct Decryptor::Engine : Backends<engine::Decryptor> {
  using Backends::Backends;
};

inline void refuseRobust(const EncryptParams& params) {
  if (params.robust) refuseArgument("the robust form has a footer, and cannot be detached. Use encrypt.");
}

/// A mask on the GPU is read at once, and may still be in the making.
inline void awaitMask(engine::cuda::Stream stream) {
  engine::cuda::requireNoCapture(stream);
  engine::cuda::synchronize(stream);
}

}  // namespace cv::chaoscrypt
