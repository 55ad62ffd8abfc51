// What a recorder tells as it goes. Each front end has its own words for it.
#pragma once

#include <functional>

#include "job/video/archive/segment.hpp"

namespace chaoscrypt::job::video::archive {

struct Event {
  enum class Kind : std::uint8_t {
    // Of the segment or file in `text`.
    Opened,
    Recovered,
    Unrecovered,
    Deleted,
    IndexRebuilt,  ///< `text` is where the old one is kept, if there was one.
    // Of the camera. `text` is an error's message.
    Unreachable,
    OutageOver,
    Behind,  ///< By `number` microseconds.
    CaughtUp,
    GaveUpWaiting,  ///< It drops the pictures that wait, by connecting afresh.
    // Of a live view.
    ViewStarted,  ///< `text` is its name.
    ViewFailed,   ///< `text` is an error's message.
  };

  Kind kind;
  std::string text{};
  std::int64_t number = 0;
  Outage outage{};
};

/// Any thread may call it.
using Log = std::function<void(const Event&)>;

}  // namespace chaoscrypt::job::video::archive
