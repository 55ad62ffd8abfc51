// Where one thing that is followed through a video lies in one frame.
#pragma once

#include <cstdint>

#include "detect/box.hpp"

namespace chaoscrypt::detect {

struct TrackedBox {
  std::uint64_t track = 0;  ///< From 1; or 0 for a box that belongs to none.
  Box box;                  ///< It can reach outside the frame.
  bool found = true;        ///< By a detector, in this frame. Otherwise its place is a guess.
};

}  // namespace chaoscrypt::detect
