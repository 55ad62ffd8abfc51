#pragma once

#include "chaoscrypt/cuda/device.hpp"
#include "devices/checks.hpp"

namespace chaoscrypt::stress {

/// Adds the product up Product::kRepeats times on the tensor cores, `copies` times over, and checks each sum.
void multiplyOnGpu(const Product& product, int copies, Tally* tally, cuda::Stream stream);

}  // namespace chaoscrypt::stress
