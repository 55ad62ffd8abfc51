#pragma once

#include <vector>

#include "mandelbrot/frame.hpp"

namespace chaoscrypt::mandelbrot {

/// The kernel, as compiled for one instruction set. All give the same bits.
struct CpuKernel {
  const char* name;
  /// Fills a row of samples, many at a time.
  void (*row)(const Frame& frame, int row, Escape* samples);
  /// The scalar textbook loop: the reference for results, and the baseline for speed.
  Escape (*sample)(const Frame& frame, int column, int row);
};

/// Those that this processor can run, the best first.
const std::vector<CpuKernel>& cpuKernels();

/// The threads that OpenMP would use.
int availableThreads();

enum class Loop { Vector, Scalar };

/// Fills all of a frame's samples, in raster order.
void escapeOnCpu(const Frame& frame, Escape* samples, int threads, Loop loop = Loop::Vector);

}  // namespace chaoscrypt::mandelbrot
