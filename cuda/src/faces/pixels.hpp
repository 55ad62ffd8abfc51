// The kernels that make the network's input from a picture.
#pragma once

#include "chaoscrypt/cuda/device.hpp"
#include "faces/layout.hpp"

namespace chaoscrypt::cuda::faces {

/// From GPU memory to as many Pixels. The rows pass detect::isPlainEightBit().
void queueConversion(ConstImageView rows, Pixel* to, Stream stream);
void queueConversion(const detect::YuvView& frame, Pixel* to, Stream stream);
void queueHalving(const Level& from, const Level& to, Stream stream);
/// Samples these patches from their tiles' levels.
void queueDrawing(const Parts& patches, Stream stream);

}  // namespace chaoscrypt::cuda::faces
