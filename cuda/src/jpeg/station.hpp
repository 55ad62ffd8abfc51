// What each step of a picture's way has to itself. A Lender keeps it for the next picture.
#pragma once

#include "runtime/event.hpp"

namespace chaoscrypt::cuda::jpeg {

/// In coarse steps, so that pictures of about one size share their stations.
inline std::size_t roundedUp(std::size_t bytes, std::size_t step = std::size_t{16} << 20) {
  return (bytes + step - 1) / step * step;
}

/// An encoder may read whole units, and likes its rows aligned.
inline std::size_t padded(int side) {
  return roundedUp(side, 64);
}

class Station {
 public:
  Stream stream() const { return stream_.get(); }
  void settle() const noexcept { ignore(cudaStreamSynchronize(stream())); }

  /// Asleep, since the host has the other pictures to seal.
  void wait() {
    done_.record(stream());
    done_.wait();
  }
  /// The other's later work follows what has been queued here.
  void precede(const Station& other) {
    done_.record(stream());
    done_.precede(other.stream());
  }

  /// Page-locked memory, for which no work may be queued at the time.
  std::uint8_t* stage(std::size_t bytes) {
    if (bytes > stageBytes_) {
      // Freeing such memory stops the whole GPU, so it grows seldom.
      const std::size_t more = roundedUp(bytes + bytes / 2, std::size_t{2} << 20);
      stage_ = allocatePinned(more);
      stageBytes_ = more;
    }
    return stage_.get();
  }

 private:
  OwnedStream stream_ = createStream();
  Event done_{Event::Waiting::Asleep};
  Memory stage_{nullptr, nullptr};
  std::size_t stageBytes_ = 0;
};

}  // namespace chaoscrypt::cuda::jpeg
