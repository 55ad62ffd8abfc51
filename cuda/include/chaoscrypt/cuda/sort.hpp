#pragma once

#include <cstddef>
#include <cstdint>

#include "chaoscrypt/cuda/device.hpp"

/// Bitonic sort into rising order: in device memory, in place, of any length up to 2^31, with no scratch
/// memory and no wait. It is not stable. Each value moves with its key.
namespace chaoscrypt::cuda {

void bitonicSort(std::uint32_t* keys, std::size_t count, Stream stream);
void bitonicSort(std::uint64_t* keys, std::size_t count, Stream stream);
void bitonicSort(std::uint32_t* keys, std::uint32_t* values, std::size_t count, Stream stream);
void bitonicSort(std::uint64_t* keys, std::uint32_t* values, std::size_t count, Stream stream);

}  // namespace chaoscrypt::cuda
