// The engine's Gpu, on CUDA; and the calls that only a GPU has, which queue on a stream.
#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "chaoscrypt/cuda/backend.hpp"
#include "chaoscrypt/route.hpp"

namespace chaoscrypt::cuda {

/// Work on a stream.
template <class Result>
class Pending final : public Later<Result> {
 public:
  using Finish = void (*)(Job&, Result&);
  Pending(std::unique_ptr<Job> job, Result result, Finish finish)
      : job_(std::move(job)), result_(std::move(result)), finish_(finish) {}

  bool done() const override {
    const std::unique_lock<std::mutex> lock(mutex_, std::try_to_lock);
    return lock && (!job_ || job_->done());
  }
  Result& wait() override {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (job_) finish_(*job_, result_);
    job_.reset();
    return result_;
  }

 private:
  mutable std::mutex mutex_;
  std::unique_ptr<Job> job_;
  Result result_;
  Finish finish_;
};

/// It starts CUDA only when it is first used.
class CipherCalls final : public Gpu {
 public:
  void require() const override { requireDevice(); }
  void copy(ConstImageView from, ImageView to, Place place) const override {
    copyAndWait(from, to, place.stream);
  }
  bool lookAt(const Placed& image, const CornerSketch& corners, bool (*look)(ConstImageView)) const override;
  void seal(Sealing& sealing, const Placed& source, ImageView cipher) const override;
  void open(const Plan& plan, const Envelope& envelope, const Placed& cipher, ImageView restored,
            Place place) const override;
  void paint(ImageView image, const Region& region, const PaintOptions& options, Place place) const override;
  std::shared_ptr<Later<std::vector<Envelope>>> encryptBatch(const Sealer& sealer,
                                                             const std::vector<SealTask>& tasks,
                                                             Stream stream, int threads) const override;
  std::shared_ptr<Later<std::vector<Opened>>> decryptBatch(const Opener& opener,
                                                           const std::vector<OpenTask>& tasks, Stream stream,
                                                           int threads) const override;

  /// The detached form, in device memory.
  std::shared_ptr<Pending<Envelope>> encryptAsync(const Sealer& sealer, ConstImageView source,
                                                  const ImageAllocator& allocate, Stream stream,
                                                  const EncryptOptions& options) const;
  std::shared_ptr<Pending<DecryptReport>> decryptAsync(const Opener& opener, ConstImageView cipher,
                                                       const Envelope& envelope,
                                                       const ImageAllocator& allocate, Stream stream,
                                                       const DecryptOptions& options) const;

 private:
  Backend& backend() const;

  mutable std::mutex mutex_;
  mutable std::shared_ptr<Backend> backend_;
  mutable std::mutex sketchMutex_;
  mutable Memory sketch_{nullptr, nullptr};
  mutable std::size_t sketchBytes_ = 0;
};

/// For callers that keep no key of their own. It is never destroyed, as the CUDA runtime may have gone first.
inline const CipherCalls& sharedCalls() {
  static const auto* const calls = new CipherCalls;
  return *calls;
}

}  // namespace chaoscrypt::cuda
