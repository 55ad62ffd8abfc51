#pragma once

#include "chaoscrypt/cuda/device.hpp"
#include "cipher/jobs.hpp"

/// The cipher's kernels, for code that nvcc does not compile.
namespace chaoscrypt::cuda {

enum class Direction { Seal, Open };

void launchBands(Direction direction, const BandJob& job, std::uint32_t blocks, std::uint32_t elementBytes,
                 Stream stream);
void launchRegion(const RegionLaunch& region, Stream stream);
/// Leaves the ranks of indices 0 to count - 1 in rising order.
void sortHenonRanks(const chaos::HenonKey& key, std::uint64_t* ranks, std::uint32_t count, Stream stream);
void launchPlaces(const PlaceTableJob& job, std::uint32_t bandPixels, Stream stream);

}  // namespace chaoscrypt::cuda
