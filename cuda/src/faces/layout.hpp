// How the face network's pixels, features, weights and work lie in GPU memory.
#pragma once

#include <algorithm>
#include <cstdint>

#include "chaoscrypt/cuda/planner.hpp"
#include "chaoscrypt/region.hpp"
#include "detect/faces/backend.hpp"

namespace chaoscrypt::cuda::faces {

/// Blue, green and red from the lowest bit up, each in quarters of an 8-bit step.
using Pixel = std::uint32_t;
inline constexpr int kColourBits = 10;
inline constexpr Pixel kColourMask = (1 << kColourBits) - 1;

struct Level {
  Pixel* pixels;
  int width;
  int height;
};

/// Two neighbouring channels in half precision, the first in the low bits. Features lie cell after cell.
using Pair = std::uint32_t;

/// The tensor cores spread a cell's channels over four lanes, a quad.
inline constexpr int kQuad = 4;
/// The most output channels of one warp, whose weights must fit its registers.
inline constexpr int kSlice = 32;

constexpr int pairsPerLane(int channels) {
  return (channels + 2 * kQuad - 1) / (2 * kQuad);
}
constexpr int pairsPerSlice(int channels) {
  return pairsPerLane(std::min(channels, int{kSlice}));
}
constexpr int slicesOf(int channels) {
  return (channels + kSlice - 1) / kSlice;
}

/// The first channel of a lane's pair. A lane's pairs of one slice are neighbours, so one access moves them.
constexpr int channelOf(int channels, int laneInQuad, int pair) {
  const int run = pairsPerSlice(channels);
  return pair / run * kSlice + 2 * (laneInQuad * run + pair % run);
}

/// One lane's share of a matrix from `In` to `Out` pairs a lane.
template <int In, int Out>
struct alignas(kUnitBytes) MatrixShare {
  Pair weights[Out][In];
  float bias[Out][2];
};

template <int In, int Out>
struct alignas(kUnitBytes) StepShare {
  MatrixShare<In, Out> pointwise;
  Pair taps[3][3][Out];
  Pair tapBias[Out];
};

/// The stem as a matrix: lane i of a quad brings column i of the 3x3 pixels, with two pairs for each row.
inline constexpr int kStemPairs = 6;
using StemShare = MatrixShare<kStemPairs, pairsPerLane(detect::kStemChannels)>;

/// The 32 shares of a warp are interleaved in pieces of this size, and one slice follows another.
struct alignas(kUnitBytes) SharePiece {
  std::uint32_t words[kUnitBytes / 4];
};

/// The side of a patch, the unit in which a batch's memory is counted.
inline constexpr int kPatch = detect::kNetworkStep;

constexpr std::uint32_t patchesAlong(int side) {
  return (side + kPatch - 1) / kPatch;
}

/// A view, or a part of a large one. A batch takes tiles of any sizes through the network together.
struct Tile {
  detect::View view;
  Level level;
  Rect place;    ///< In the view, in multiples of kPatch.
  Rect answers;  ///< The part of `place` whose cells give candidates.
  std::uint32_t firstPatch;

  // What the stem reads: a part of the level itself, or pixels that are drawn first. Black lies beyond.
  Pixel* pixels;
  int pitch;
  int shownWidth;
  int shownHeight;
};

/// A warp goes down a strip of this many cells across. It reads one more on either side.
inline constexpr int kStripWidth = 14;

constexpr std::uint32_t stripsAcross(int cells) {
  return (cells + kStripWidth - 1) / kStripWidth;
}

/// The steps have the strides 2, 4, 8, 16 and 32.
inline constexpr int kScales = 5;

constexpr int strideOf(int scale) {
  return 2 << scale;
}

/// The work of one kernel, in strips or patches, which are numbered through all tiles.
struct Parts {
  const Tile* tiles;
  const std::uint32_t* firsts;  ///< The number of each tile's first part.
  std::uint32_t tileCount;
  std::uint32_t count;
  int stripHeight;  ///< Even.
};

struct Hit {
  std::uint32_t tile;
  detect::Candidate candidate;
};

}  // namespace chaoscrypt::cuda::faces
