#pragma once

#include "devices/checks.hpp"

namespace chaoscrypt::stress {

/// Every thread of the warp calls it.
__device__ inline void addUp(Word mine, Word& total) {
  for (int distance = 16; distance > 0; distance /= 2) mine += __shfl_down_sync(0xffffffff, mine, distance);
  if (threadIdx.x % 32 == 0 && mine != 0) atomicAdd(&total, mine);
}

__device__ inline void report(const Tally& mine, Tally* total) {
  addUp(mine.checked, total->checked);
  addUp(mine.wrong, total->wrong);
  addUp(mine.sum, total->sum);
}

}  // namespace chaoscrypt::stress
