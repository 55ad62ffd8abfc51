#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "chaoscrypt/cuda/device.hpp"
#include "chaoscrypt/envelope.hpp"
#include "chaoscrypt/plan.hpp"

namespace chaoscrypt::cuda {

/// One image's work on a stream. It may be dropped at any time, and may outlive its back end.
class Job {
 public:
  Job() = default;
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  virtual ~Job() = default;

  /// Whether the GPU has finished. It does not block.
  virtual bool done() const = 0;
  /// Waits for a sealing, and writes the image's tags into the envelope.
  virtual void finishSeal(Envelope& envelope) = 0;
  /// Waits for an opening, and throws Damaged unless every band verified.
  virtual void finishOpen() = 0;
};

/// Throws BadArgument for a stream that is capturing a CUDA graph, as every call of a Backend does.
void requireNoCapture(Stream stream);

/// Choices for benchmarks and tests. None changes a byte of the result.
struct Tuning {
  std::optional<Shape> bandBlock;    ///< Powers of two, with 32 to 256 threads in all.
  std::optional<Shape> regionBlock;  ///< Of the 2-D kernels.
};

/// Runs plans on the current device. It keeps tables and buffers, so that once it is warm a frame costs no
/// allocation and no wait. Thread-safe. The two images of a call are the same memory or share none.
class Backend {
 public:
  static std::shared_ptr<Backend> create(const Tuning& tuning = {});

  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  /// Writes the detached form.
  virtual std::unique_ptr<Job> seal(const Plan& plan, ConstImageView source, ImageView cipher,
                                    Stream stream) = 0;
  /// If a band fails, the covered pixels of `restored` become zeros; in place, the cipher image stays whole.
  virtual std::unique_ptr<Job> open(const Plan& plan, const Envelope& envelope, ConstImageView cipher,
                                    ImageView restored, Stream stream) = 0;
};

}  // namespace chaoscrypt::cuda
