#include "mandelbrot/cpu_escape.hpp"

#include <omp.h>

#include "mandelbrot/lanes.hpp"

namespace chaoscrypt::mandelbrot {

const std::vector<CpuKernel>& cpuKernels() {
  static const std::vector<CpuKernel> kKernels = [] {
    std::vector<CpuKernel> kernels;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f")) kernels.push_back(avx512Kernel());
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) kernels.push_back(avx2Kernel());
#endif
    kernels.push_back(portableKernel());
    return kernels;
  }();
  return kKernels;
}

int availableThreads() {
  return omp_get_max_threads();
}

void escapeOnCpu(const Frame& frame, Escape* samples, int threads, Loop loop) {
  const CpuKernel& kernel = cpuKernels().front();
#pragma omp parallel for schedule(dynamic) num_threads(threads)
  for (int y = 0; y < frame.rows; ++y) {
    Escape* const row = samples + std::size_t{1} * y * frame.columns;
    if (loop == Loop::Vector) {
      kernel.row(frame, y, row);
    } else {
      for (int x = 0; x < frame.columns; ++x) row[x] = kernel.sample(frame, x, y);
    }
  }
}

}  // namespace chaoscrypt::mandelbrot
