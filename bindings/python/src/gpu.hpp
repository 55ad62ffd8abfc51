// Where a call runs: on the CPU, or on a caller's GPU and stream.
#pragma once

#ifdef CHAOSCRYPT_HAVE_CUDA
#include "chaoscrypt/cuda/check.hpp"
#endif

#include "binding.hpp"
#include "chaoscrypt/cuda/cipher_calls.hpp"

namespace chaoscrypt::python {

/// A device's number and a cudaStream_t, or none for the CPU.
using Place = std::optional<std::tuple<int, std::uintptr_t>>;

/// While it exists, the GIL is released, and the place's device is the thread's current one.
class Running {
 public:
  explicit Running(const Place& place) : onDevice_(place.has_value()) {
    if (!place) return;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Python's frameworks give a stream as a number.
    stream_ = reinterpret_cast<cuda::Stream>(std::get<1>(*place));
    cuda::requireNoCapture(stream_);
    if (const int current = cuda::currentDevice(); current != std::get<0>(*place)) {
      select(std::get<0>(*place));
      earlier_ = current;
    }
  }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() {
    if (earlier_) select(*earlier_);
  }

  chaoscrypt::Place place() const { return {onDevice_ ? &cuda::sharedCalls() : nullptr, onDevice_, stream_}; }
  Placed placed(const Pixels& pixels) const { return {viewOf(pixels), place()}; }

 private:
  /// Should it fail, the back end refuses memory that is not the current device's.
  static void select([[maybe_unused]] int device) {
#ifdef CHAOSCRYPT_HAVE_CUDA
    cuda::ignore(cudaSetDevice(device));
#endif
  }

  nb::gil_scoped_release released_;
  bool onDevice_;
  cuda::Stream stream_ = nullptr;
  std::optional<int> earlier_;
};

}  // namespace chaoscrypt::python
