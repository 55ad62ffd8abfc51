// The network's kernels with AVX-512.
#include "detect/faces/cpu/vector_kernels.hpp"

namespace chaoscrypt::detect::cpu {
namespace {

struct Avx512 {
  using Vector [[gnu::vector_size(64), gnu::may_alias]] = float;
  static constexpr int kCells = 8;
  static constexpr int kVectors = 2;
};

}  // namespace

const Kernels kAvx512Kernels = VectorKernels<Avx512>::table();

}  // namespace chaoscrypt::detect::cpu
