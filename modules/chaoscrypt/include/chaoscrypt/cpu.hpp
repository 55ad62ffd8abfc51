#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace chaoscrypt {

enum class Backend {
  OpenMp,
  Reference,  ///< Slow and plain, to be read beside the specification.
};

enum class VectorUnit { Best, Portable, Avx2, Avx512 };

/// How a call uses the CPU. No choice here changes a byte of the result.
struct CpuOptions {
  int threads = 0;  ///< 0 picks a number that suits the image's size.
  Backend backend = Backend::OpenMp;
  VectorUnit vectorUnit = VectorUnit::Best;
};

/// The units that this processor and build can run, the best first.
std::vector<VectorUnit> availableVectorUnits();
std::string vectorUnitName(VectorUnit unit);

/// The threads that a pass over `bytes` uses, where `requested` is CpuOptions::threads.
int threadCount(std::uint64_t bytes, int requested);
/// The processors that this process may use, by its affinity and OMP_NUM_THREADS.
int processorCount();

/// Calls `work` for 0 to `count - 1`, started in that order, on up to `threads` threads that are not
/// OpenMP's, so that `work` can use those. After an exception no more are started, and it is thrown again
/// here.
void inParallel(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

}  // namespace chaoscrypt
