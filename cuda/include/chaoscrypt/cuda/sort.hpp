#pragma once

#include <cstddef>
#include <cstdint>

#include "chaoscrypt/cuda/device.hpp"

/// Bitonic sort into rising order: in device memory, in place, of any length up to 2^31, with no scratch
/// memory and no wait. It is not stable. Each value moves with its key.
namespace chaoscrypt::cuda {

/// What the keys' bits mean. Floats follow IEEE 754's total order: -0 before +0, and NaNs at the ends by
/// their sign.
enum class KeyOrder { Unsigned, Signed, Float };

/// `values` may be null.
void bitonicSort(std::uint32_t* keys, std::uint32_t* values, std::size_t count, Stream stream,
                 KeyOrder order = KeyOrder::Unsigned);
void bitonicSort(std::uint64_t* keys, std::uint32_t* values, std::size_t count, Stream stream,
                 KeyOrder order = KeyOrder::Unsigned);

}  // namespace chaoscrypt::cuda
