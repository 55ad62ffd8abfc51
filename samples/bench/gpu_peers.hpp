#pragma once

#include <cstddef>
#include <cstdint>

#include "textbook_orbits.hpp"

/// What is measured against on the GPU, on the default stream. None may be called without a GPU.
namespace chaoscrypt::bench {

/// Host to host, with a launch for each swap and each pass.
void encryptTextbookOnGpu(const TextbookOrbits& orbits, std::uint8_t* pixels);

/// CUB's radix sort, by the keys' top 32 bits. With null `scratch` it only sets `scratchBytes`.
void radixSort(void* scratch, std::size_t& scratchBytes, const std::uint32_t* keys, std::uint32_t* sorted,
               int count);
void radixSort(void* scratch, std::size_t& scratchBytes, const std::uint64_t* keys, std::uint64_t* sorted,
               int count);

std::size_t freeDeviceMemory();

}  // namespace chaoscrypt::bench
