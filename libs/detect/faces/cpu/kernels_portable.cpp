// The network's kernels in vectors of four, which become NEON, SSE2 or WebAssembly's SIMD.
#include "detect/faces/cpu/vector_kernels.hpp"

namespace chaoscrypt::detect::cpu {
namespace {

struct Portable {
  using Vector [[gnu::vector_size(16), gnu::may_alias]] = float;
#ifdef __aarch64__
  static constexpr int kCells = 8;  // It has twice the registers.
#else
  static constexpr int kCells = 4;
#endif
  static constexpr int kVectors = 2;
};

}  // namespace

const Kernels kPortableKernels = VectorKernels<Portable>::table();

}  // namespace chaoscrypt::detect::cpu
