// Deals YuNet's weights out to the lanes of a warp, in half precision.
#pragma once

#include <array>
#include <vector>

#include "faces/layout.hpp"

namespace chaoscrypt::cuda::faces {

struct Shares {
  std::vector<SharePiece> pieces;  ///< The stem's come first.
  std::array<std::size_t, detect::kSteps.size()> firstOfStep;
};

Shares sharesOf(const detect::Weights& weights);

}  // namespace chaoscrypt::cuda::faces
