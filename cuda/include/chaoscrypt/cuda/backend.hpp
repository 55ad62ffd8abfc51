#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "chaoscrypt/cuda/device.hpp"
#include "chaoscrypt/envelope.hpp"
#include "chaoscrypt/frame.hpp"
#include "chaoscrypt/plan.hpp"

namespace chaoscrypt::cuda {

/// The work of one image or batch on a stream. It may be dropped at any time, and may outlive its back end.
class Job {
 public:
  Job() = default;
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  virtual ~Job() = default;

  /// Whether the GPU has finished. It does not block.
  virtual bool done() const = 0;
  /// Waits for a sealing, and writes one image's tags into its envelope.
  virtual void finishSeal(Envelope& envelope, std::size_t image) = 0;
  /// Waits for an opening, and throws Damaged unless every band of that image verified.
  virtual void finishOpen(std::size_t image) = 0;

  void finishSeal(Envelope& envelope) { finishSeal(envelope, 0); }
  void finishOpen() { finishOpen(0); }
};

/// Throws BadArgument for a stream that is capturing a CUDA graph, as every call of a Backend does.
void requireNoCapture(Stream stream);

/// Choices for benchmarks and tests. None changes a byte of the result.
struct Tuning {
  std::optional<Shape> bandBlock;    ///< Powers of two, with 32 to 256 threads in all.
  std::optional<Shape> regionBlock;  ///< Of the 2-D kernel, which copies what is not covered.
  std::optional<BandOrder> bandOrder = std::nullopt;
};

enum class Direction { Seal, Open };

/// One image of a batch. Its two frames are the same memory or share none.
struct Task {
  const Plan* plan;  ///< Null for an image that is not to be opened: out of place, its result becomes zeros.
  ConstFrameView from;
  FrameView to;
  const Envelope* envelope = nullptr;  ///< For opening.
};

/// Runs plans on the current device. It keeps tables and buffers, so that once it is warm a frame costs no
/// allocation and no wait. Thread-safe.
class Backend {
 public:
  static std::shared_ptr<Backend> create(const Tuning& tuning = {});

  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  /// Writes or opens the detached form of any number of images, in at most five launches and one more for
  /// each table that it keeps. If a band fails, the covered pixels of that result become zeros; in place, the
  /// cipher image stays whole.
  virtual std::unique_ptr<Job> run(Direction direction, const std::vector<Task>& tasks, Stream stream) = 0;

  std::unique_ptr<Job> seal(const Plan& plan, ConstImageView source, ImageView cipher, Stream stream) {
    return run(Direction::Seal, {{&plan, source, cipher}}, stream);
  }
  std::unique_ptr<Job> open(const Plan& plan, const Envelope& envelope, ConstImageView cipher,
                            ImageView restored, Stream stream) {
    return run(Direction::Open, {{&plan, cipher, restored, &envelope}}, stream);
  }
};

}  // namespace chaoscrypt::cuda
