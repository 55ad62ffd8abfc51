// The network's kernels with AVX2 and FMA.
#include "detect/faces/cpu/vector_kernels.hpp"

namespace chaoscrypt::detect::cpu {
namespace {

struct Avx2 {
  using Vector [[gnu::vector_size(32), gnu::may_alias]] = float;
  static constexpr int kCells = 6;
  static constexpr int kVectors = 2;
};

}  // namespace

const Kernels kAvx2Kernels = VectorKernels<Avx2>::table();

}  // namespace chaoscrypt::detect::cpu
