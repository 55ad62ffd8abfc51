#include "videoio/arrival_clock.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "videoio/media.hpp"

namespace chaoscrypt::videoio {
namespace {

/// A smaller error stays, so that the network's jitter does not reach the times.
constexpr std::int64_t kSlack = kSecond / 10;
/// A read that takes longer found nothing waiting.
constexpr std::int64_t kLeastWait = kSecond / 500;
constexpr std::int64_t kWindow = 2 * kSecond;
constexpr double kIdleShare = 0.25;
constexpr std::size_t kMostSteps = 256;

}  // namespace

std::int64_t steadyNow() {
  return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::microseconds(1);
}

// A picture can come late, but never early. So the least offset is the true one, provided that the reader has
// not been too busy to see it.
void ArrivalClock::add(std::int64_t time, std::int64_t period, std::int64_t now, std::int64_t waited) {
  if (!steps_.empty() && time + shift_ < latest_ - 4 * period) shift_ = latest_ + period - time;
  time += shift_;
  latest_ = steps_.empty() ? time : std::max(latest_, time);
  const Step seen{time, now - time};
  if (steps_.empty() || (!isSettled() && seen.offset < steps_.back().offset)) {
    steps_ = {seen};
  } else if (seen.offset < steps_.back().offset - kSlack) {
    step(seen);
  }
  if (!isSettled() && waited >= kLeastWait) ++waits_;

  const bool paused = waited > std::max(kSecond, 2 * period);
  if (!paused) {
    window_.least.offset = std::min(window_.least.offset, seen.offset);
    window_.waited += waited;
  }
  // Pictures that stay as late as the first after a pause are no backlog, and must be dated before they are
  // sealed.
  const bool stayLate = window_.afterPause && window_.least.offset > *window_.afterPause - 2 * kSlack;
  if (paused || now - window_.begun >= (stayLate ? kWindow / 4 : kWindow)) {
    const bool keptUp = window_.waited >= (now - window_.begun) / 10;
    if (!paused && keptUp && window_.least.offset > steps_.back().offset + kSlack) step(window_.least);
    window_ = {now, seen, 0, paused ? std::optional(seen.offset) : std::nullopt};
  }
  const auto elapsed = static_cast<double>(now - std::exchange(lastRead_, now));
  idle_ = (idle_ * kSecond + static_cast<double>(waited)) / (kSecond + elapsed);
  lag_ = idle_ > kIdleShare ? 0 : std::max<std::int64_t>(0, seen.offset - steps_.back().offset);
}

void ArrivalClock::step(Step next) {
  steps_.push_back({std::max(next.time, steps_.back().time), next.offset});
  if (steps_.size() > kMostSteps) steps_.pop_front();
}

std::int64_t ArrivalClock::steadyAt(std::int64_t time) const {
  if (steps_.empty()) return steadyNow();
  const auto from = std::find_if(steps_.rbegin(), steps_.rend() - 1,
                                 [time](const Step& step) { return step.time <= time; });
  return time + from->offset;
}

}  // namespace chaoscrypt::videoio
