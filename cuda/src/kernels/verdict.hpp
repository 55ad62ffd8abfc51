#pragma once

#include <cstdint>

#include "chaoscrypt/host_device.hpp"

namespace chaoscrypt::cuda {

/// Tells later kernels of a job that it has failed. Each job has its own mark, so the word is never cleared.
struct Verdict {
  std::uint64_t* word;  ///< In device memory. Null for a job that cannot fail.
  std::uint64_t mark;

  CHAOSCRYPT_SHARED void fail() const { *word = mark; }
  CHAOSCRYPT_SHARED bool failed() const { return word != nullptr && *word == mark; }
};

}  // namespace chaoscrypt::cuda
