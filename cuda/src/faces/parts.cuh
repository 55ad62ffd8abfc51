// How a warp finds its work in a batch.
#pragma once

#include "chaoscrypt/cuda/launch.cuh"
#include "faces/layout.hpp"

namespace chaoscrypt::cuda::faces {

inline constexpr unsigned kAllLanes = 0xffffffff;

__device__ inline int lane() {
  return static_cast<int>(threadIdx.x % kWarp);
}

/// The tile that has this part. The whole warp asks at once.
__device__ inline std::uint32_t tileOf(const Parts& parts, std::uint32_t part) {
  std::uint32_t begun = 0;
  for (std::uint32_t first = 0; first < parts.tileCount; first += kWarp) {
    const std::uint32_t tile = first + lane();
    begun += __popc(__ballot_sync(kAllLanes, tile < parts.tileCount && parts.firsts[tile] <= part));
  }
  return begun - 1;
}

}  // namespace chaoscrypt::cuda::faces
