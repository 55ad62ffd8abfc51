// Decides from a recorder's lag when it stops searching, and when it gives up the pictures that wait.
#pragma once

#include <cstdint>
#include <optional>

#include "videoio/media.hpp"

namespace chaoscrypt::job::video {

class Pace {
 public:
  enum class State : std::uint8_t {
    KeepingUp,
    Behind,
    Hopeless,  ///< The lag is long, and does not shrink even without searching.
  };

  /// Both in microseconds. A lag that shrinks is left alone: it comes of connecting, or of a stall that is
  /// over.
  State update(std::int64_t lag, std::int64_t now) {
    if (lag < kCaughtUp) state_ = State::KeepingUp;
    if (lag < kBehind) {
      last_.reset();
    } else if (!last_ || now - last_->time >= kWatch) {
      if (last_ && lag > last_->lag - kWatch / 10)
        state_ = state_ != State::KeepingUp && lag > kHopeless ? State::Hopeless : State::Behind;
      last_ = {now, lag};
    }
    return state_;
  }
  State state() const { return state_; }

 private:
  static constexpr std::int64_t kCaughtUp = videoio::kSecond / 4;
  static constexpr std::int64_t kBehind = videoio::kSecond * 3 / 4;
  static constexpr std::int64_t kHopeless = 10 * videoio::kSecond;
  static constexpr std::int64_t kWatch = videoio::kSecond;

  struct Sample {
    std::int64_t time;
    std::int64_t lag;
  };

  State state_ = State::KeepingUp;
  std::optional<Sample> last_;
};

}  // namespace chaoscrypt::job::video
