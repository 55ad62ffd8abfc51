// What the single calls and the batches of an Encryptor or Decryptor share.
#pragma once

#include "chaoscrypt/cuda/route.hpp"
#include "guard.hpp"
#include "opencv2/chaoscrypt/params.hpp"

namespace cv::chaoscrypt {

template <class Cipher>
struct Backends {
  template <class Keys>
  Backends(const Keys& keys, int logN) : cipher(keys, logN) {}

  /// For the members that are not virtual, as none added after 1.0.0 can be.
  template <class Interface>
  static const Backends& of(const Interface& object) {
    const auto* const own = dynamic_cast<const Backends*>(&object);
    if (own == nullptr) refuseArgument("this call needs an object that create() has made.");
    return *own;
  }

  Cipher cipher;
  engine::cuda::Route gpu;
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
