// The network's work on one row, for each vector unit. A row holds cell after cell, each with all its
// channels.
#pragma once

#include <cstddef>
#include <cstdint>

#include "detect/faces/network.hpp"

namespace chaoscrypt::detect::cpu {

/// The floats of the widest vector. Rows and weights are aligned to it, and cells are padded to it.
inline constexpr int kWidest = 16;

constexpr int padded(int channels) {
  return (channels + kWidest - 1) / kWidest * kWidest;
}

struct StemRow {
  const float* weights;    ///< [row][column][colour][output], then the bias.
  const float* pixels[3];  ///< Each row starts with a black pixel, left of its first.
  float* output;
  int width;  ///< In cells, and a multiple of 16.
};

/// Takes row y of a step's input, and gives row y - 1 of its output.
struct StepRow {
  const float* weights;  ///< [input][output] and a bias, then [row][column][output] and a bias.
  const float* input;    ///< Null below the last row.
  float* older;          ///< The 1x1 convolution of row y - 2, which that of row y replaces.
  const float* newer;    ///< That of row y - 1.
  float* output;         ///< The cell before it is overwritten too.
  int width;
  float floor;  ///< Of the output.
};

struct Kernels {
  void (*widen)(const std::uint8_t* from, std::size_t count, float* to);
  void (*stem)(const StemRow& row);
  void (*steps[kSteps.size()])(const StepRow& row);
  /// The greater of each two cells, which are never negative; or else the greatest of those and of `to`.
  void (*pool)(const float* from, int channels, int width, bool first, float* to);
  void (*addCoarser)(const float* fine, const float* coarse, int channels, int width, float* to);
};

extern const Kernels kPortableKernels;
extern const Kernels kAvx2Kernels;
extern const Kernels kAvx512Kernels;

}  // namespace chaoscrypt::detect::cpu
