#pragma once

#include <atomic>

#include "chaoscrypt/cuda/check.hpp"
#include "chaoscrypt/cuda/device.hpp"

namespace chaoscrypt::cuda {

/// A point in a stream. One that was never recorded has passed.
class Event {
 public:
  /// A thread that sleeps leaves its processor to others, and wakes some tens of microseconds late.
  enum class Waiting { Awake, Asleep };

  Event() : Event(Waiting::Awake) {}
  explicit Event(Waiting waiting) {
    const unsigned flags = cudaEventDisableTiming | (waiting == Waiting::Asleep ? cudaEventBlockingSync : 0);
    check(cudaEventCreateWithFlags(&event_, flags), "creating an event");
  }
  Event(const Event&) = delete;
  Event& operator=(const Event&) = delete;
  ~Event() { ignore(cudaEventDestroy(event_)); }

  void record(Stream stream) {
    passed_ = false;
    check(cudaEventRecord(event_, stream), "recording an event");
  }

  bool passed() const {
    if (passed_) return true;
    const cudaError_t status = cudaEventQuery(event_);
    if (status == cudaErrorNotReady) return false;
    check(status, "running a kernel");
    return passed_ = true;
  }

  void wait() const {
    if (!passed_) check(cudaEventSynchronize(event_), "running a kernel");
    passed_ = true;
  }

  void waitQuietly() const noexcept {
    if (!passed_) ignore(cudaEventSynchronize(event_));
  }

  /// Later work on `stream` waits for this point; the host does not.
  void precede(Stream stream) const {
    if (!passed()) check(cudaStreamWaitEvent(stream, event_), "ordering two streams");
  }

 private:
  cudaEvent_t event_ = nullptr;
  mutable std::atomic<bool> passed_{true};
};

}  // namespace chaoscrypt::cuda
