#include "chaoscrypt/cuda/planner.hpp"

#include <algorithm>
#include <numeric>

#include "chaoscrypt/error.hpp"
#include "chaoscrypt/plane.hpp"

namespace chaoscrypt::cuda {
namespace {

constexpr std::uint32_t kBlockThreads = 256;

std::uint64_t divideUp(std::uint64_t value, std::uint64_t by) {
  return (value + by - 1) / by;
}

/// Lays `threads` along a row as far as it reaches, and the rest over further rows.
Shape fold(std::uint32_t threads, std::uint64_t rowThreads) {
  Shape shape{threads, 1};
  while (shape.x % 2 == 0 && shape.x / 2 >= rowThreads) shape = {shape.x / 2, shape.y * 2};
  return shape;
}

}  // namespace

Launch planLaunch(const Extent& extent, const DeviceLimits& limits, std::optional<Shape> block) {
  if (extent.width == 0 || extent.height == 0 || extent.pixelBytes == 0 || limits.simdWidth == 0 ||
      limits.maxGridY == 0 || limits.maxBlockThreads < limits.simdWidth) {
    throw Error(ErrorCode::BadArgument,
                "a launch needs pixels, and a device whose blocks hold at least its SIMD width.");
  }
  Launch launch;
  launch.pixelsPerThread.x = kUnitBytes / std::gcd(kUnitBytes, extent.pixelBytes);
  for (std::uint32_t lead = 0; lead < launch.pixelsPerThread.x; ++lead) {
    if (lead * extent.pixelBytes % kUnitBytes == extent.offset % kUnitBytes) launch.leadPixels = lead;
  }
  const std::uint64_t rowThreads = divideUp(launch.leadPixels + extent.width, launch.pixelsPerThread.x);

  const std::uint32_t threads =
      std::max(1U, std::min(kBlockThreads, limits.maxBlockThreads) / limits.simdWidth) * limits.simdWidth;
  launch.block = block.value_or(fold(threads, rowThreads));
  const std::uint64_t blockThreads = std::uint64_t{launch.block.x} * launch.block.y;
  if (blockThreads == 0 || blockThreads > limits.maxBlockThreads ||
      rowThreads + launch.block.x > UINT32_MAX) {
    throw Error(ErrorCode::BadArgument,
                "the block is empty, or the launch is larger than the device allows.");
  }
  launch.pixelsPerThread.y =
      static_cast<std::uint32_t>(divideUp(extent.height, std::uint64_t{launch.block.y} * limits.maxGridY));
  launch.grid = {static_cast<std::uint32_t>(divideUp(rowThreads, launch.block.x)),
                 static_cast<std::uint32_t>(
                     divideUp(extent.height, std::uint64_t{launch.block.y} * launch.pixelsPerThread.y))};
  return launch;
}

std::uint32_t planBandThreads(std::uint32_t bandBytes, std::uint32_t bands, const DeviceLimits& limits) {
  // One warp computes the tag while the others wait, so two warps are best. More pay only where a
  // multiprocessor has few bands: there are few in all, or they are so large that shared memory holds few.
  if (bands <= 2 * limits.multiprocessors) return 256;
  return bands <= 8 * limits.multiprocessors || bandBytes > 24576 ? 128 : 64;
}

Shape planBandBlock(std::uint32_t rowBytes, std::uint32_t threads, std::optional<Shape> block) {
  const std::uint32_t least = fold(kWarp, divideUp(rowBytes, kUnitBytes)).x;
  if (block) return {std::max(block->x, least), threads / std::max(block->x, least)};
  // A row costs each warp that shares it a set-up. So warps take rows of their own, if those divide evenly or
  // are so many that it does not matter.
  const std::uint32_t rows = std::max(1U, kBandBytes / rowBytes);
  const auto sharesWell = [rows](std::uint32_t atATime) {
    return rows % atATime == 0 || rows >= 4 * atATime;
  };
  std::uint32_t x = threads;
  while (x > least && (x <= kWarp || sharesWell(2 * threads / x))) x /= 2;
  return {x, threads / x};
}

BandOrder planBandOrder(std::uint32_t bands, const DeviceLimits& limits) {
  // Bands that fill the card more than twice fall out of step, and compute while others load.
  return bands > 32 * limits.multiprocessors ? BandOrder::PixelsFirst : BandOrder::KeystreamFirst;
}

}  // namespace chaoscrypt::cuda
