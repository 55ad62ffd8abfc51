#pragma once

#include <cstdint>
#include <optional>

/// Launch geometry as data. These are pure functions, which need no GPU.
namespace chaoscrypt::cuda {

/// The widest access of a thread, in bytes.
inline constexpr std::uint32_t kUnitBytes = 16;
inline constexpr std::uint32_t kWarp = 32;

struct DeviceLimits {
  std::uint32_t simdWidth = 32;
  std::uint32_t maxBlockThreads = 1024;
  std::uint32_t maxGridY = 65535;
  std::uint32_t multiprocessors = 1;
  std::uint32_t sharedBytes = 48 << 10;  ///< The most that a block can ask for.
};

struct Shape {
  std::uint32_t x = 1;
  std::uint32_t y = 1;

  bool operator==(const Shape& other) const { return x == other.x && y == other.y; }
};

/// The pixels that a 2-D kernel visits.
struct Extent {
  std::uint64_t width = 0;
  std::uint32_t height = 0;
  std::uint32_t pixelBytes = 1;
  std::uint32_t offset = 0;  ///< Of the first pixel, in bytes past a multiple of 16.
};

/// Thread (x, y) takes `pixelsPerThread.x` pixels from `x * pixelsPerThread.x - leadPixels`, in rows y,
/// y + threads().y and so on. It skips those outside the extent.
struct Launch {
  Shape pixelsPerThread;
  /// Moves every thread's first pixel to a multiple of 16 bytes, where one can be.
  std::uint32_t leadPixels = 0;
  Shape block;
  Shape grid;

  Shape threads() const { return {block.x * grid.x, block.y * grid.y}; }
};

/// Without `block`, picks a shape whose size is a multiple of the SIMD width. Throws BadArgument for an empty
/// extent, or one that no grid can cover.
Launch planLaunch(const Extent& extent, const DeviceLimits& limits,
                  std::optional<Shape> block = std::nullopt);

/// The threads of a block of the cipher kernels, which take one band each.
std::uint32_t planBandThreads(std::uint32_t bandBytes, std::uint32_t bands, const DeviceLimits& limits);
/// How they share a band: x threads along a row, y rows at a time. A row gets whole warps, or a thread for
/// each unit; a given `block` is widened to that.
Shape planBandBlock(std::uint32_t rowBytes, std::uint32_t threads, std::optional<Shape> block = std::nullopt);

/// What a block that seals starts with. A keystream needs no pixels, so it can be made while they are on
/// their way and the kernel before is ending. But keeping it meanwhile slows the loads.
enum class BandOrder { KeystreamFirst, PixelsFirst };
BandOrder planBandOrder(std::uint32_t bands, const DeviceLimits& limits);

}  // namespace chaoscrypt::cuda
