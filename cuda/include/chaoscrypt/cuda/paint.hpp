// paint() in device memory.
#pragma once

#include "chaoscrypt/cuda/device.hpp"
#include "chaoscrypt/paint.hpp"

namespace chaoscrypt::cuda {

/// Queues the work, and gives the CPU's pixels exactly.
void paintAsync(ImageView image, const Region& region, const PaintOptions& options, Stream stream);

}  // namespace chaoscrypt::cuda
