// The kernels around the cipher: they treat a region's pixels, or the others. A thread takes 16 bytes at a
// time.
#pragma once

#include <cstddef>

#include "chaoscrypt/frame.hpp"
#include "kernels/job_list.hpp"
#include "kernels/verdict.hpp"

namespace chaoscrypt::cuda {

/// A rectangle travels in its job. Any other region is uploaded.
struct DeviceRegion {
  RegionIndex uploaded;
  Slab onlySlab;
  Span onlySpan;

  CHAOSCRYPT_SHARED RegionIndex index() const {
    return uploaded.slabCount == 1 && uploaded.slabs == nullptr ? RegionIndex{&onlySlab, &onlySpan, 1}
                                                                : uploaded;
  }
};

/// Up to a unit. A null `from` gives zeros. All loads come before the first store, so that they overlap.
CHAOSCRYPT_SHARED void moveBytes(const std::uint8_t* from, std::uint8_t* to, std::uint32_t count) {
  Unit unit{};
  if (from != nullptr && count == kUnitBytes && misalignment(from) == 0) {
    unit = loadUnit(from);
  } else if (from != nullptr) {
    CHAOSCRYPT_UNROLL
    for (std::uint32_t i = 0; i < kUnitBytes; ++i)
      unit.words[i / 4] |= (i < count ? from[i] : 0U) << 8 * (i % 4);
  }
  if (count == kUnitBytes && misalignment(to) == 0) return storeUnit(to, unit);
  CHAOSCRYPT_UNROLL
  for (std::uint32_t i = 0; i < kUnitBytes; ++i) {
    if (i < count) to[i] = static_cast<std::uint8_t>(unit.words[i / 4] >> 8 * (i % 4));
  }
}

enum class RegionMove : std::uint8_t {
  Nothing,
  Pack,    ///< Covered pixels, from the image into raster order.
  Unpack,  ///< And back.
  Zero,
};

/// Its threads are laid along the covered pixels, so a few faces cost the same in a frame of any size.
struct MoveJob {
  static constexpr std::uint32_t kThreads = 256;

  Blocks blocks;
  RegionMove move;
  RegionMove moveAfterFailure;
  Verdict verdict;

  DeviceRegion region;
  FrameView image;
  std::uint8_t* packed;
  std::uint64_t coveredBytes;
  std::uint32_t pixelBytes;
  std::uint32_t cipherBytes;  ///< Fewer than pixelBytes where opaque alpha is left out.
  std::uint64_t opaque;
  std::uint8_t* irregular;  ///< Set, with the verdict, where Pack meets such alpha that is not opaque.
};

/// `count` covered bytes at `pixels`, from this byte of the pixel with this number on.
CHAOSCRYPT_SHARED void movePiece(const MoveJob& job, RegionMove move, std::uint8_t* pixels,
                                 std::uint64_t number, std::uint32_t byte, std::uint32_t count) {
  const bool pack = move == RegionMove::Pack;
  std::uint8_t* packed = move == RegionMove::Zero ? nullptr : job.packed + number * job.cipherBytes;
  if (packed == nullptr || job.cipherBytes == job.pixelBytes) {
    if (packed != nullptr) packed += byte;
    return moveBytes(pack ? pixels : packed, pack ? packed : pixels, count);
  }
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

/// The work of one thread, by its number in the job.
CHAOSCRYPT_SHARED void moveCovered(const MoveJob& job, std::uint32_t thread) {
  // Packing can itself fail, and must not see that.
  const RegionMove move =
      job.move != RegionMove::Pack && job.verdict.failed() ? job.moveAfterFailure : job.move;
  if (move == RegionMove::Nothing) return;
  const RegionIndex index = job.region.index();
  const std::uint64_t size = job.pixelBytes;
  const std::uint64_t step = std::uint64_t{job.blocks.count} * MoveJob::kThreads * kUnitBytes;
  for (std::uint64_t start = std::uint64_t{thread} * kUnitBytes; start < job.coveredBytes; start += step) {
    const std::uint64_t end = lesser(start + kUnitBytes, job.coveredBytes);
    for (std::uint64_t at = start; at < end;) {
      const std::uint64_t number = at / size;
      const auto byte = static_cast<std::uint32_t>(at - number * size);
      const RegionIndex::Place place = index.find(number);
      const Span& span = index.spans[place.span];
      const FrameView::Piece piece = job.image.piece(
          place.x * size + byte, place.y, lesser(end - at, (span.x + span.width - place.x) * size - byte));
      movePiece(job, move, piece.data, number, byte, static_cast<std::uint32_t>(piece.size));
      at += piece.size;
    }
  }
}

/// Copies the pixels that are not covered. Its blocks are those of a 2-D launch over the image's bytes, row
/// by row.
struct CopyJob {
  Blocks blocks;
  std::uint32_t gridWidth;
  std::uint32_t blockWidth;
  std::uint32_t blockHeight;
  std::uint32_t leadBytes;

  DeviceRegion region;
  ConstFrameView from;
  FrameView to;
  std::uint32_t pixelBytes;
};

CHAOSCRYPT_SHARED void copyGaps(const CopyJob& job, std::uint64_t at, std::uint64_t end, std::uint32_t y) {
  const RegionIndex index = job.region.index();
  const std::uint32_t number = firstBeyond(
      index.slabCount, [&](std::uint32_t i) { return index.slabs[i].y + index.slabs[i].height > y; });
  const Slab slab = number < index.slabCount && index.slabs[number].y <= y ? index.slabs[number] : Slab{};
  const Span* const spans = index.spans + slab.firstSpan;
  const std::uint64_t size = job.pixelBytes;
  std::uint32_t next =
      firstBeyond(slab.spanCount, [&](std::uint32_t i) { return (spans[i].x + spans[i].width) * size > at; });
  while (at < end) {
    const std::uint64_t gapEnd = next < slab.spanCount ? lesser(end, spans[next].x * size) : end;
    if (at < gapEnd) {
      const ConstFrameView::Piece from = job.from.piece(at, y, gapEnd - at);
      const FrameView::Piece to = job.to.piece(at, y, from.size);
      moveBytes(from.data, to.data, static_cast<std::uint32_t>(to.size));
      at += to.size;
    } else {
      at = (spans[next].x + spans[next].width) * size;
      ++next;
    }
  }
}

/// The work of one thread of the job's block with this number.
CHAOSCRYPT_SHARED void copyUncovered(const CopyJob& job, std::uint32_t block, std::uint32_t thread) {
  const std::uint32_t x = block % job.gridWidth * job.blockWidth + thread % job.blockWidth;
  const std::uint32_t step = job.blocks.count / job.gridWidth * job.blockHeight;
  const std::uint64_t end = std::uint64_t{x} * kUnitBytes + (kUnitBytes - job.leadBytes);
  const std::uint64_t rowBytes = std::uint64_t{job.pixelBytes} * job.to.info.width;
  const auto height = static_cast<std::uint32_t>(job.to.info.height);
  for (std::uint32_t y = block / job.gridWidth * job.blockHeight + thread / job.blockWidth; y < height;
       y += step)
    copyGaps(job, x == 0 ? 0 : end - kUnitBytes, lesser(end, rowBytes), y);
}

}  // namespace chaoscrypt::cuda
