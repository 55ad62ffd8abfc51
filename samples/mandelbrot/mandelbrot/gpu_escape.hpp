#pragma once

#include <cstddef>
#include <cstdint>

#include "chaoscrypt/cuda/device.hpp"
#include "mandelbrot/frame.hpp"

/// The kernel on the current GPU. Every pointer is to its memory. Without CUDA, each call throws NoGpu.
namespace chaoscrypt::mandelbrot {

/// Some rows of a frame's samples, in raster order.
struct Strip {
  Escape* samples;
  int firstRow;
  int rows;
};

/// Works the strip out `copies` times over, one after another in memory, in a single launch.
void escapeOnGpu(const Frame& frame, const Strip& strip, int copies, cuda::Stream stream);

/// Paints all of `picture`, which is BGR, from `side` x `side` samples a pixel.
void paintOnGpu(const Escape* samples, int side, Escape base, ImageView picture, cuda::Stream stream);

/// Floating-point operations a second at the card's highest clock, with a fused multiply-add as two.
double peakOperations(Precision precision);

}  // namespace chaoscrypt::mandelbrot
