// The steps of paint(), which the CPU and the GPU share. Their sums are integers, so both give the same
// pixels.
//
// Each connected part of a region is a patch, with a coarse grid of cells over it and its surroundings. A
// cell gets a sample of its uncovered pixels, then a colour, and the covered pixels are drawn from those
// colours.
#pragma once

#include <cmath>
#include <vector>

#include "chaoscrypt/chaos/keystream.hpp"
#include "chaoscrypt/paint.hpp"

namespace chaoscrypt::painting {

struct Patch {
  int x;  ///< Of the first cell, which can lie outside the image.
  int y;
  int cellSide;
  int columns;
  int rows;
  std::size_t firstCell;
};

struct Cell {
  std::uint32_t channels[4];  ///< In 256ths of a sample's unit.
  std::uint32_t weight;       ///< Of a sample: the 256ths of the cell that are uncovered.
};

/// Whether the region is filled from its surroundings.
CHAOSCRYPT_SHARED bool isSmooth(PaintStyle style) {
  return style != PaintStyle::Solid && style != PaintStyle::Noise;
}

/// All that depends only on the region.
struct Patches {
  Patches(const Region& region, PaintStyle style);

  std::vector<Patch> patches;
  std::vector<std::uint32_t> patchOfSpan;
  std::size_t cells = 0;
};

/// One call's memory, all on the host or all on the device.
struct Job {
  Job(ImageView image, const PaintOptions& options);

  std::uint8_t* pixels;
  std::size_t stride;
  int width;
  int height;
  int channels;
  int colours;
  bool wide;  ///< 16 bits.
  bool blueFirst;
  Component component;
  PaintStyle style;
  std::uint8_t colour[3];
  std::uint32_t seed;

  RegionIndex region{};  ///< All that is covered.
  Cell* samples = nullptr;
  Cell* fill = nullptr;

  CHAOSCRYPT_SHARED std::uint32_t full() const { return wide ? 65535 : 255; }
  CHAOSCRYPT_SHARED std::uint8_t* at(int x, int y, int channel) const {
    return pixels + y * stride + ((static_cast<std::size_t>(x) * channels + channel) << (wide ? 1 : 0));
  }
  CHAOSCRYPT_SHARED std::uint32_t load(int x, int y, int channel) const {
    const std::uint8_t* const sample = at(x, y, channel);
    return wide ? sample[0] | sample[1] << 8 : sample[0];
  }
  CHAOSCRYPT_SHARED void store(int x, int y, int channel, std::uint32_t value) const {
    std::uint8_t* const sample = at(x, y, channel);
    sample[0] = static_cast<std::uint8_t>(value);
    if (wide) sample[1] = static_cast<std::uint8_t>(value >> 8);
  }
};

/// The first of `count` entries for which `isPast` holds, or `count`.
template <class IsPast>
CHAOSCRYPT_SHARED std::uint32_t firstWhere(std::uint32_t count, IsPast isPast) {
  std::uint32_t low = 0;
  while (low < count) {
    const std::uint32_t middle = low + (count - low) / 2;
    if (isPast(middle)) {
      count = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

/// Calls `visit(x)` for the uncovered pixels of row `y` from `left` to `right - 1`.
template <class Visit>
CHAOSCRYPT_SHARED void forEachUncovered(const RegionIndex& region, std::uint32_t y, std::uint32_t left,
                                        std::uint32_t right, Visit visit) {
  const Slab* const slabs = region.slabs;
  const std::uint32_t s =
      firstWhere(region.slabCount, [&](std::uint32_t i) { return slabs[i].y + slabs[i].height > y; });
  if (s < region.slabCount && slabs[s].y <= y) {
    const Span* const spans = region.spans + slabs[s].firstSpan;
    const std::uint32_t count = slabs[s].spanCount;
    std::uint32_t i = firstWhere(count, [&](std::uint32_t k) { return spans[k].x + spans[k].width > left; });
    for (; i < count && spans[i].x < right; ++i) {
      for (; left < spans[i].x; ++left) visit(static_cast<int>(left));
      left = spans[i].x + spans[i].width;
    }
  }
  for (; left < right; ++left) visit(static_cast<int>(left));
}

/// The mean of a cell's uncovered pixels. Colours are weighted by alpha, as what is transparent does not
/// show.
CHAOSCRYPT_SHARED void sampleCell(const Job& job, const Patch& patch, int cell) {
  const auto within = [](int value, int end) { return value < 0 ? 0 : value < end ? value : end; };
  const int left = patch.x + cell % patch.columns * patch.cellSide;
  const int top = patch.y + cell / patch.columns * patch.cellSide;
  std::uint64_t sums[4] = {};
  std::uint64_t count = 0;
  for (int y = within(top, job.height); y < within(top + patch.cellSide, job.height); ++y) {
    forEachUncovered(job.region, y, within(left, job.width), within(left + patch.cellSide, job.width),
                     [&](int x) {
                       ++count;
                       for (int c = 0; c < job.channels; ++c) {
                         const std::uint32_t value = job.load(x, y, c);
                         const bool weighted = c < job.colours && job.colours < job.channels;
                         sums[c] += weighted ? value * job.load(x, y, job.colours) / job.full() : value;
                       }
                     });
  }
  const std::uint64_t area = static_cast<std::uint64_t>(patch.cellSide) * patch.cellSide;
  Cell sample{{}, static_cast<std::uint32_t>((count * 256 + area - 1) / area)};
  for (int c = 0; c < 4 && count > 0; ++c)
    sample.channels[c] = static_cast<std::uint32_t>(sums[c] * 256 / count);
  job.samples[patch.firstCell + cell] = sample;
}

/// The samples' mean, weighted by the inverse cube of their distance. That comes close to a membrane
/// stretched over the hole, with no equation to solve.
CHAOSCRYPT_SHARED Cell smoothColour(const Job& job, const Patch& patch, int cell) {
  std::uint64_t sums[4] = {};
  std::uint64_t total = 0;
  const Cell* sample = job.samples + patch.firstCell;
  for (int dy = -(cell / patch.columns), row = 0; row < patch.rows; ++row, ++dy) {
    for (int dx = -(cell % patch.columns), column = 0; column < patch.columns; ++column, ++dx, ++sample) {
      if (sample->weight == 0) continue;
      const auto square = static_cast<float>(dx * dx + dy * dy + 2);
      const std::uint64_t weight =
          std::uint64_t{static_cast<std::uint32_t>(0x1p26F / (square * sqrtf(square))) + 1} * sample->weight;
      total += weight;
      for (int c = 0; c < 4; ++c) sums[c] += weight * sample->channels[c];
    }
  }
  const std::uint64_t full = std::uint64_t{job.full()} * 256;
  const std::uint64_t alpha = job.colours < job.channels && total > 0 ? sums[job.colours] / total : full;
  Cell colour{};
  for (int c = 0; c < job.colours && alpha > 0; ++c) {
    const std::uint64_t value = total > 0 ? sums[c] / total * full / alpha : full / 2;
    colour.channels[c] = static_cast<std::uint32_t>(value < full ? value : full);
  }
  colour.channels[job.colours] = static_cast<std::uint32_t>(alpha);
  return colour;
}

/// Every sample of the patch must be taken first.
CHAOSCRYPT_SHARED void fillCell(const Job& job, const Patch& patch, int cell) {
  Cell& colour = job.fill[patch.firstCell + cell];
  const auto setOpaque = [&](auto levelOf) {
    for (int c = 0; c < job.channels; ++c)
      colour.channels[c] = (c < job.colours ? levelOf(c) : 255) * (job.full() / 255 * 256);
  };
  switch (job.style) {
    case PaintStyle::Smooth:
    case PaintStyle::Frosted:
    case PaintStyle::Tinted:
      colour = smoothColour(job, patch, cell);
      break;
    case PaintStyle::Solid:
      setOpaque([&](int c) { return std::uint32_t{job.colour[c]}; });
      break;
    case PaintStyle::Noise: {
      std::uint32_t words[16] = {};
      chaos::xorBlock({{job.seed, 1, 2, 3, 4}}, patch.firstCell + cell, words);
      // Mostly brightness, with a tint: pure colours would glare, and JPEG would smear them.
      setOpaque([&](int c) { return 40 + (words[3] >> 25) + (words[c] >> 26); });
      break;
    }
  }
}

/// The three cells around a pixel on one axis, and their weights, of 512, in a quadratic B-spline.
struct Taps {
  CHAOSCRYPT_SHARED Taps(int offset, int cellSide, bool blended) : first(offset / cellSide - 1) {
    const auto t = static_cast<std::uint32_t>((offset % cellSide * 2LL + 1) * 128 / cellSide);
    weights[0] = blended ? (256 - t) * (256 - t) / 256 : 0;
    weights[2] = blended ? t * t / 256 : 0;
    weights[1] = 512 - weights[0] - weights[2];
  }

  int first;
  std::uint32_t weights[3];
};

/// Draws covered pixels `left` to `right - 1` of a row. Every cell of the patch must be filled first.
CHAOSCRYPT_SHARED void drawRun(const Job& job, const Patch& patch, int y, int left, int right) {
  const bool blended = isSmooth(job.style);
  const Taps down(y - patch.y, patch.cellSide, blended);
  const Cell* const cells = job.fill + patch.firstCell + static_cast<std::size_t>(down.first) * patch.columns;
  std::uint64_t columns[3][4] = {};
  for (int x = left, held = -1; x < right; ++x) {
    const Taps across(x - patch.x, patch.cellSide, blended);
    for (int i = 0; i < 3 && across.first != held; ++i) {
      for (int c = 0; c < job.channels; ++c) {
        columns[i][c] = 0;
        for (int j = 0; j < 3; ++j)
          columns[i][c] +=
              std::uint64_t{down.weights[j]} * cells[j * patch.columns + across.first + i].channels[c];
      }
    }
    held = across.first;
    for (int c = 0; c < job.channels; ++c) {
      std::uint64_t sum = 1 << 25;
      for (int i = 0; i < 3; ++i) sum += across.weights[i] * columns[i][c];
      job.store(x, y, c, static_cast<std::uint32_t>(sum >> 26));
    }
  }
}

}  // namespace chaoscrypt::painting
