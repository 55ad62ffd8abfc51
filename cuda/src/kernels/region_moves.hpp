#pragma once

#include <cstddef>

#include "chaoscrypt/region_index.hpp"
#include "kernels/unit.hpp"
#include "kernels/verdict.hpp"

/// The 2-D kernels around the cipher: they treat a region's pixels, or the others. A thread takes 16 bytes of
/// a row.
namespace chaoscrypt::cuda {

enum class RegionMove : std::uint8_t {
  Nothing,
  Pack,    ///< Covered pixels, from the image into raster order.
  Unpack,  ///< And back.
  ZeroCovered,
  CopyUncovered,  ///< From `other` into the image.
};

struct RegionJob {
  RegionMove move;
  RegionMove moveAfterFailure;
  Verdict verdict;

  RegionIndex index;  ///< With null pointers, the region is the rectangle of the next two fields.
  Slab onlySlab;
  Span onlySpan;

  std::uint8_t* image;
  std::size_t pitch;
  std::uint8_t* other;  ///< The packed pixels, or a second image.
  std::size_t otherPitch;
  std::uint32_t pixelBytes;
  std::uint32_t cipherBytes;  ///< Fewer than pixelBytes where opaque alpha is left out.
  std::uint64_t opaque;
  std::uint8_t* irregular;  ///< Set, with the verdict, where Pack meets such alpha that is not opaque.

  // The part of the image to visit, in bytes and rows.
  std::uint64_t left, right;
  std::uint32_t top, bottom;
  std::uint32_t leadBytes;
};

/// A null `from` gives zeros.
CHAOSCRYPT_SHARED void moveBytes(const std::uint8_t* from, std::uint8_t* to, std::uint32_t count) {
  if (count == kUnitBytes && misalignment(from) == 0 && misalignment(to) == 0) {
    storeUnit(to, from != nullptr ? loadUnit(from) : Unit{});
    return;
  }
  for (std::uint32_t i = 0; i < count; ++i) to[i] = from != nullptr ? from[i] : 0;
}

/// `count` covered bytes at `pixels`, which are bytes `start` and on of the region's pixels in raster order.
CHAOSCRYPT_SHARED void moveCovered(const RegionJob& job, RegionMove move, std::uint8_t* pixels,
                                   std::uint64_t start, std::uint32_t count) {
  if (move == RegionMove::ZeroCovered) return moveBytes(nullptr, pixels, count);
  const bool pack = move == RegionMove::Pack;
  if (job.cipherBytes == job.pixelBytes) {
    return pack ? moveBytes(pixels, job.other + start, count) : moveBytes(job.other + start, pixels, count);
  }
  std::uint8_t* packed = job.other + start / job.pixelBytes * job.cipherBytes;
  auto byte = static_cast<std::uint32_t>(start % job.pixelBytes);
  for (std::uint32_t i = 0; i < count; ++i) {
    const bool alpha = byte >= job.cipherBytes;
    const auto opaque = static_cast<std::uint8_t>(alpha ? job.opaque >> (8 * (byte - job.cipherBytes)) : 0);
    if (!pack) {
      pixels[i] = alpha ? opaque : packed[byte];
    } else if (!alpha) {
      packed[byte] = pixels[i];
    } else if (pixels[i] != opaque && job.irregular != nullptr) {
      *job.irregular = 1;
      job.verdict.fail();
    }
    if (++byte == job.pixelBytes) {
      byte = 0;
      packed += job.cipherBytes;
    }
  }
}

/// The first number below `count` for which `beyond` holds, or `count`.
template <class Beyond>
CHAOSCRYPT_SHARED std::uint32_t firstBeyond(std::uint32_t count, Beyond beyond) {
  std::uint32_t low = 0;
  while (low < count) {
    const std::uint32_t middle = (low + count) / 2;
    if (beyond(middle)) {
      count = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

CHAOSCRYPT_SHARED void moveInRow(const RegionJob& job, RegionMove move, std::uint64_t at, std::uint64_t end,
                                 std::uint32_t y) {
  const auto slabAt = [&](std::uint32_t i) {
    return job.index.slabs != nullptr ? job.index.slabs[i] : job.onlySlab;
  };
  const std::uint32_t slabNumber =
      firstBeyond(job.index.slabCount, [&](std::uint32_t i) { return slabAt(i).y + slabAt(i).height > y; });
  const Slab slab =
      slabNumber < job.index.slabCount && slabAt(slabNumber).y <= y ? slabAt(slabNumber) : Slab{};
  const auto spanAt = [&](std::uint32_t i) {
    return job.index.spans != nullptr ? job.index.spans[slab.firstSpan + i] : job.onlySpan;
  };
  const std::uint64_t size = job.pixelBytes;
  std::uint32_t next = firstBeyond(
      slab.spanCount, [&](std::uint32_t i) { return (spanAt(i).x + spanAt(i).width) * size > at; });

  std::uint8_t* const row = job.image + y * job.pitch;
  for (; at < end; ++next) {
    const Span span = next < slab.spanCount ? spanAt(next) : Span{};
    const std::uint64_t gapEnd = span.width > 0 ? lesser(end, span.x * size) : end;
    if (at < gapEnd) {
      if (move == RegionMove::CopyUncovered)
        moveBytes(job.other + y * job.otherPitch + at, row + at, static_cast<std::uint32_t>(gapEnd - at));
      at = gapEnd;
    }
    if (at == end) return;
    const std::uint64_t spanEnd = lesser(end, (span.x + span.width) * size);
    const std::uint64_t firstPixel = slab.before + std::uint64_t{y - slab.y} * slab.rowPixels + span.before;
    if (move != RegionMove::CopyUncovered) {
      moveCovered(job, move, row + at, firstPixel * size + (at - span.x * size),
                  static_cast<std::uint32_t>(spanEnd - at));
    }
    at = spanEnd;
  }
}

/// The work of thread (x, y) in a launch that is `threadRows` high.
CHAOSCRYPT_SHARED void moveRegion(const RegionJob& job, std::uint32_t x, std::uint32_t y,
                                  std::uint32_t threadRows) {
  // Packing can itself fail, and must not see that.
  const RegionMove move =
      job.move != RegionMove::Pack && job.verdict.failed() ? job.moveAfterFailure : job.move;
  if (move == RegionMove::Nothing) return;
  const std::uint64_t end = job.left + std::uint64_t{x} * kUnitBytes + (kUnitBytes - job.leadBytes);
  for (y += job.top; y < job.bottom; y += threadRows) {
    moveInRow(job, move, x == 0 ? job.left : end - kUnitBytes, lesser(end, job.right), y);
  }
}

}  // namespace chaoscrypt::cuda
