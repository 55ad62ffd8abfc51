#pragma once

#include <cstdint>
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

}  // namespace chaoscrypt
