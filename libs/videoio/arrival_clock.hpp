// Tells when a live source's pictures were taken, and how far its reader lags, from when they arrive. A
// camera's own clock drifts, pauses and jumps. All times are in microseconds.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>

namespace chaoscrypt::videoio {

/// A clock that nobody sets.
std::int64_t steadyNow();

class ArrivalClock {
 public:
  /// A picture of the source's `time` has been read at the steady time `now`, after `waited` for it. `period`
  /// is the time between two.
  void add(std::int64_t time, std::int64_t period, std::int64_t now, std::int64_t waited);

  /// Whether the reader has had to wait, so that the pictures were fresh.
  bool isSettled() const { return waits_ >= kWaitsToSettle; }
  /// Of a recent picture. Where the source's clock starts again, `time` goes on, as a FrameReader's does.
  std::int64_t steadyAt(std::int64_t time) const;
  /// How long the last picture had been there when it was read. It is 0 for a reader with time to spare,
  /// whose pictures can be late only through the network or the camera.
  std::int64_t lag() const { return lag_; }

 private:
  static constexpr int kWaitsToSettle = 2;

  /// From this time of the source on, the steady time is so much later.
  struct Step {
    std::int64_t time;
    std::int64_t offset;
  };
  /// The pictures of the last few seconds.
  struct Window {
    std::int64_t begun = 0;
    Step least{};  ///< The first one's time, and the least offset of all.
    std::int64_t waited = 0;
    std::optional<std::int64_t> afterPause{};  ///< The first one's offset, if it came after a pause.
  };

  void step(Step next);

  std::deque<Step> steps_;
  Window window_;
  int waits_ = 0;
  std::int64_t latest_ = 0;
  std::int64_t shift_ = 0;
  std::int64_t lag_ = 0;
  std::int64_t lastRead_ = 0;
  double idle_ = 0;  ///< The share of about the last second that the reader has waited.
};

}  // namespace chaoscrypt::videoio
