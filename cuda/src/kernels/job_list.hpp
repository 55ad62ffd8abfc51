// One launch does the jobs of many images. Each has a run of the launch's blocks.
#pragma once

#include "kernels/unit.hpp"

namespace chaoscrypt::cuda {

struct Blocks {
  std::uint32_t first;
  std::uint32_t count;
};

/// The first number below `count` for which `beyond` holds, or `count`.
template <class Beyond>
CHAOSCRYPT_SHARED std::uint32_t firstBeyond(std::uint32_t count, Beyond beyond) {
  std::uint32_t low = 0;
  while (low < count) {
    const std::uint32_t middle = (low + count) / 2;
    if (beyond(middle)) {
      count = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

/// A kernel's argument. A few jobs travel in it, which saves a copy to the device before the launch.
template <class Job>
struct JobList {
  static constexpr std::uint32_t kFew = 16;
  static_assert(kFew * sizeof(Job) <= 4080, "a kernel's arguments hold 4 KiB");

  const Job* uploaded;  ///< Null where they are few.
  std::uint32_t count;
  Job few[kFew];

  CHAOSCRYPT_SHARED const Job& of(std::uint32_t block) const {
    const Job* own = few;
#ifdef __CUDA_ARCH__
    asm("" : "+l"(own));  // nvcc 12.0 fails on a choice between an argument's address and another.
#endif
    const Job* const jobs = uploaded != nullptr ? uploaded : own;
    return jobs[firstBeyond(count - 1, [&](std::uint32_t i) { return jobs[i + 1].blocks.first > block; })];
  }
};

}  // namespace chaoscrypt::cuda
