// The engine's calls for images on a GPU, or sent through one. Every binding uses these.
#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "chaoscrypt/batch.hpp"
#include "chaoscrypt/cuda/backend.hpp"
#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/encryptor.hpp"

namespace chaoscrypt::cuda {

/// An image and where it lies. A call's result lies where its source does.
struct Placed {
  ConstImageView view;
  bool onDevice = false;
  Stream stream = nullptr;  ///< On which a blocking call works and waits.

  /// The pixels in host memory. For an image on the device that takes a copy, which `keeper` then owns, and a
  /// wait.
  ConstImageView onHost(Image& keeper) const;
};

/// Work on a stream, and what it gives once it is done. Thread-safe.
template <class Result>
class Pending {
 public:
  using Finish = void (*)(Job&, Result&);
  Pending(std::unique_ptr<Job> job, Result result, Finish finish)
      : job_(std::move(job)), result_(std::move(result)), finish_(finish) {}

  /// Whether wait() would return at once.
  bool done() const {
    const std::unique_lock<std::mutex> lock(mutex_, std::try_to_lock);
    return lock && (!job_ || job_->done());
  }
  /// It may be called again, and then returns or throws the same.
  const Result& wait() {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (job_) finish_(*job_, result_);
    job_.reset();
    return result_;
  }
  /// Waits, and gives the result away. Only done() may follow.
  Result take() {
    wait();
    return std::move(result_);
  }

 private:
  mutable std::mutex mutex_;
  std::unique_ptr<Job> job_;
  Result result_;
  Finish finish_;
};

/// The cipher runs on the GPU. Footers, the keyless re-encoding of alpha and floats, salvage and every form
/// but the exact one are left to the host. A blocking call uses its image's stream. Thread-safe. It starts
/// CUDA only when it is first used.
class Route {
 public:
  void encrypt(const Encryptor& encryptor, Placed source, const ImageAllocator& allocate,
               const EncryptOptions& options) const;
  DecryptReport decrypt(const Decryptor& decryptor, Placed cipher, const ImageAllocator& allocate,
                        const DecryptOptions& options) const;

  Envelope encryptDetached(const Sealer& sealer, Placed source, const ImageAllocator& allocate,
                           const EncryptOptions& options) const;
  DecryptReport decryptDetached(const Opener& opener, Placed cipher, const Envelope& envelope,
                                const ImageAllocator& allocate, const DecryptOptions& options) const;

  /// The detached form, in device memory.
  std::shared_ptr<Pending<Envelope>> encryptAsync(const Sealer& sealer, ConstImageView source,
                                                  const ImageAllocator& allocate, Stream stream,
                                                  const EncryptOptions& options) const;
  std::shared_ptr<Pending<DecryptReport>> decryptAsync(const Opener& opener, ConstImageView cipher,
                                                       const Envelope& envelope,
                                                       const ImageAllocator& allocate, Stream stream,
                                                       const DecryptOptions& options) const;

  /// encryptBatch and decryptBatch of batch.hpp, for images or YUV frames in device or page-locked memory.
  /// `threads` make and check the headers.
  std::shared_ptr<Pending<std::vector<Envelope>>> encryptBatchAsync(const Sealer& sealer,
                                                                    const std::vector<SealTask>& tasks,
                                                                    Stream stream, int threads = 0) const;
  std::shared_ptr<Pending<std::vector<Opened>>> decryptBatchAsync(const Opener& opener,
                                                                  const std::vector<OpenTask>& tasks,
                                                                  Stream stream, int threads = 0) const;

 private:
  Backend& backend() const;
  int layersOf(Placed image) const;
  void seal(Sealing& sealing, Placed source, ImageView cipher) const;
  DecryptReport open(const Plan& plan, const Envelope& envelope, Placed picture, Placed cipher,
                     const ImageAllocator& allocate, const DecryptOptions& options) const;

  mutable std::mutex mutex_;
  mutable std::shared_ptr<Backend> backend_;
  mutable std::mutex sketchMutex_;
  mutable Memory sketch_{nullptr, nullptr};
  mutable std::size_t sketchBytes_ = 0;
};

}  // namespace chaoscrypt::cuda
