#pragma once

#include <memory>
#include <mutex>

#include "arrays.hpp"
#include "chaoscrypt/cuda/backend.hpp"
#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/encryptor.hpp"

namespace cv::chaoscrypt {

/// The blocking calls on the GPU, for GpuMats and for Mats that are sent through it. They use the default
/// stream. The cipher runs on the GPU. Footers, and the keyless re-encoding of alpha and floats, are done on
/// the host.
class GpuRoute {
 public:
  /// Made on first use, so that a program without GpuMats never starts CUDA.
  engine::cuda::Backend& backend() const;

  engine::Envelope encryptDetached(const engine::Encryptor& encryptor, const Source& source,
                                   engine::ImageView cipher, const engine::EncryptOptions& options) const;
  void encrypt(const engine::Encryptor& encryptor, const Source& source, Target& target,
               const engine::EncryptOptions& options) const;

  engine::DecryptReport decryptDetached(const engine::Decryptor& decryptor, Source& source,
                                        const engine::Envelope& envelope, Target& target,
                                        const engine::DecryptOptions& options) const;
  engine::DecryptReport decrypt(const engine::Decryptor& decryptor, Source& source, Target& target,
                                const engine::DecryptOptions& options) const;

 private:
  struct Place {
    engine::ConstImageView view;
    bool onDevice;
  };
  int layersOf(Place image) const;
  template <class Run>
  void stage(Place from, engine::ImageView to, bool toDevice, Run&& run) const;
  void seal(engine::Sealing& sealing, const Source& source, engine::ImageView cipher) const;
  engine::DecryptReport openPicture(const engine::Plan& plan, const engine::Envelope& envelope, Place picture,
                                    const Source& source, Target& target,
                                    const engine::DecryptOptions& options) const;

  mutable std::mutex mutex_;
  mutable std::shared_ptr<engine::cuda::Backend> backend_;
  mutable std::mutex sketchMutex_;
  mutable engine::cuda::Memory sketch_{nullptr, nullptr};
  mutable std::size_t sketchBytes_ = 0;
};

}  // namespace cv::chaoscrypt
