#pragma once

#include <cstddef>
#include <functional>

namespace chaoscrypt::cli {

/// The processors that this process may use, by its affinity and OMP_NUM_THREADS.
int processorCount();

/// Calls `work` for 0 to `count - 1`, started in that order, on up to `threads` threads. After an exception
/// no more are started, and it is thrown again here.
void inParallel(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

}  // namespace chaoscrypt::cli
