// Where the rows of a strip come from, and where they go.
#pragma once

#include "faces/arithmetic.cuh"

namespace chaoscrypt::cuda::faces {

/// A warp's work, as one lane sees it. Lengths are in cells of the step's stride.
struct Strip {
  __device__ Strip(const Parts& parts, std::uint32_t number, int cellSide)
      : tileIndex(tileOf(parts, number)), tile(parts.tiles + tileIndex), stride(cellSide) {
    width = tile->place.width / stride;
    height = tile->place.height / stride;
    firstCell = tile->firstPatch * (kPatch / stride) * (kPatch / stride);
    const std::uint32_t across = stripsAcross(width);
    const std::uint32_t within = number - parts.firsts[tileIndex];
    x = static_cast<int>(within % across) * kStripWidth + lane() / kQuad * 2;
    top = static_cast<int>(within / across) * parts.stripHeight;
    bottom = min(top + parts.stripHeight, height);
  }

  /// The nearest cell that exists and that the strip needs, so that a load needs no condition.
  __device__ int columnToRead(int cell) const { return min(max(x - 1 + cell, 0), width - 1); }
  __device__ int rowToRead(int y) const { return min(max(y, 0), min(bottom, height - 1)); }
  __device__ bool writes(int cell, int y) const {
    return lane() < kStripWidth / 2 * kQuad && x + cell < width && y < height;
  }

  /// The depthwise convolution sees zeros beyond the tile's edges.
  template <int Pairs>
  __device__ Row<Pairs> padded(Row<Pairs> row, int y) const {
    CHAOSCRYPT_UNROLL
    for (int cell = 0; cell < 2; ++cell) {
      const bool inside = y >= 0 && y < height && x - 1 + cell == columnToRead(cell);
      CHAOSCRYPT_UNROLL
      for (int i = 0; i < Pairs; ++i) row.cell[cell][i] = inside ? row.cell[cell][i] : 0;
    }
    return row;
  }

  std::uint32_t tileIndex;
  const Tile* tile;
  int stride;
  int width;
  int height;
  std::uint32_t firstCell;
  int x;  ///< The lane reads cells x - 1 and x, and writes x and x + 1.
  int top;
  int bottom;
};

template <class Share>
__device__ Share loadShare(const SharePiece* all, int slice) {
  constexpr int kCount = sizeof(Share) / sizeof(SharePiece);
  SharePiece pieces[kCount];
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < kCount; ++i) pieces[i] = all[(slice * kCount + i) * kWarp + lane()];
  Share share;
  memcpy(&share, pieces, sizeof share);
  return share;
}

/// The output of a step, for all tiles.
template <int Channels>
struct Features {
  static constexpr int kRun = pairsPerSlice(Channels);
  struct alignas(kRun * sizeof(Pair)) Run {
    Pair pairs[kRun];
  };

  __device__ Run& at(std::uint32_t cell, int slice) const {
    return static_cast<Run*>(memory)[(cell * slicesOf(Channels) + slice) * kQuad + lane() % kQuad];
  }
  __device__ void load(std::uint32_t cell, Pair (&to)[pairsPerLane(Channels)]) const {
    CHAOSCRYPT_UNROLL
    for (int slice = 0; slice < slicesOf(Channels); ++slice) {
      const Run run = at(cell, slice);
      CHAOSCRYPT_UNROLL
      for (int i = 0; i < kRun; ++i) to[slice * kRun + i] = run.pairs[i];
    }
  }
  __device__ void store(std::uint32_t cell, int slice, const Pair (&from)[kRun]) const {
    Run run;
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < kRun; ++i) run.pairs[i] = from[i];
    at(cell, slice) = run;
  }

  void* memory;
};

// A source's fetch() only starts loads. Its row() uses them two rows later, when they have arrived.

template <int Channels>
struct FromFeatures {
  static constexpr int kPairs = pairsPerLane(Channels);

  __device__ void begin(const Strip&) {}
  __device__ Row<kPairs> fetch(const Strip& strip, int y, int halvings = 0) const {
    const std::uint32_t first =
        (strip.firstCell >> 2 * halvings) + (strip.rowToRead(y) >> halvings) * (strip.width >> halvings);
    Row<kPairs> row;
    features.load(first + (strip.columnToRead(0) >> halvings), row.cell[0]);
    features.load(first + (strip.columnToRead(1) >> halvings), row.cell[1]);
    return row;
  }
  __device__ Row<kPairs> row(const Row<kPairs>& fetched) const { return fetched; }

  Features<Channels> features;
};

/// The sum of two steps' outputs, of which one has twice the stride.
template <int Channels>
struct FromTwoScales {
  static constexpr int kPairs = pairsPerLane(Channels);
  struct Fetched {
    Row<kPairs> fine;
    Row<kPairs> coarse;
  };

  __device__ void begin(const Strip&) {}
  __device__ Fetched fetch(const Strip& strip, int y) const {
    return {fine.fetch(strip, y), coarse.fetch(strip, y, 1)};
  }
  __device__ Row<kPairs> row(const Fetched& fetched) const {
    Row<kPairs> sum;
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < kPairs; ++i) {
      for (const int cell : {0, 1})
        sum.cell[cell][i] =
            pairOf(__hadd2(halves(fetched.fine.cell[cell][i]), halves(fetched.coarse.cell[cell][i])));
    }
    return sum;
  }

  FromFeatures<Channels> fine;
  FromFeatures<Channels> coarse;
};

/// The stem, computed from the tile's pixels.
class FromPixels {
 public:
  static constexpr int kPairs = pairsPerLane(detect::kStemChannels);
  struct Fetched {
    Pixel columns[2][3];
  };

  explicit FromPixels(const SharePiece* weights) : weights_(weights) {}

  __device__ void begin(const Strip& strip) {
    stem_ = loadShare<StemShare>(weights_, 0);
    pixels_ = strip.tile->pixels;
    pitch_ = strip.tile->pitch;
    width_ = strip.tile->shownWidth;
    height_ = strip.tile->shownHeight;
  }
  __device__ Fetched fetch(const Strip& strip, int y) const {
    Fetched fetched;
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < 3; ++i) {
      const int row = 2 * min(y, strip.bottom) - 1 + i;
      CHAOSCRYPT_UNROLL
      for (int cell = 0; cell < 2; ++cell) {
        const int column = 2 * (strip.x - 1 + cell) - 1 + lane() % kQuad;
        const bool shown = row >= 0 && row < height_ && column >= 0 && column < width_;
        fetched.columns[cell][i] = shown ? pixels_[std::int64_t{row} * pitch_ + column] : 0;
      }
    }
    return fetched;
  }
  __device__ Row<kPairs> row(const Fetched& fetched) const {
    Row<kStemPairs> colours;
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < kStemPairs; i += 2) {
      for (const int cell : {0, 1}) {
        const Pixel pixel = fetched.columns[cell][i / 2];
        colours.cell[cell][i] =
            fromQuarters((pixel & kColourMask) | (pixel << (16 - kColourBits) & kColourMask << 16));
        colours.cell[cell][i + 1] = fromQuarters(pixel >> 2 * kColourBits);
      }
    }
    return relu(pointwise(stem_, colours));
  }

 private:
  /// From 256 to 512, the last bit of a half is a quarter.
  __device__ static Pair fromQuarters(std::uint32_t quarters) {
    constexpr Pair k256 = 0x5c005c00;
    return pairOf(__hsub2(halves(quarters | k256), halves(k256)));
  }

  const SharePiece* weights_;
  StemShare stem_{};
  const Pixel* pixels_ = nullptr;
  int pitch_ = 0;
  int width_ = 0;
  int height_ = 0;
};

// A sink takes rows y and y + 1, where y is even.

/// Stores the ReLU of every cell, or of the greatest of each 2x2, or both. What is not wanted is null.
template <int Channels>
struct ToFeatures {
  static constexpr int kPairs = pairsPerSlice(Channels);
  static constexpr int kSlices = slicesOf(Channels);

  __device__ void store(const Strip& strip, int slice, int y, const Row<kPairs> (&sums)[2]) const {
    const Row<kPairs> rows[2] = {relu(sums[0]), relu(sums[1])};
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < 4; ++i) {
      const int down = i / 2;
      const int cell = i % 2;
      if (whole.memory != nullptr && strip.writes(cell, y + down))
        whole.store(strip.firstCell + (y + down) * strip.width + strip.x + cell, slice,
                    rows[down].cell[cell]);
    }
    if (pooled.memory == nullptr || !strip.writes(0, y)) return;
    Pair most[kPairs];
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < kPairs; ++i) {
      most[i] = greater(greater(rows[0].cell[0][i], rows[0].cell[1][i]),
                        greater(rows[1].cell[0][i], rows[1].cell[1][i]));
    }
    pooled.store(strip.firstCell / 4 + (y >> 1) * (strip.width >> 1) + (strip.x >> 1), slice, most);
  }

  Features<Channels> whole;
  Features<Channels> pooled;
};

/// Appends the cells of a head that reach their view's least score, or have NaN. There is room for every
/// cell.
struct ToHits {
  static constexpr int kPairs = 1;
  static constexpr int kSlices = 1;

  /// Each lane of a quad gathers the channels of one of its 2x2 cells, and judges that one.
  __device__ void store(const Strip& strip, int, int y, const Row<kPairs> (&rows)[2]) const {
    const int mine = lane() % kQuad;
    float head[detect::kHeadChannels];
    CHAOSCRYPT_UNROLL
    for (int channel = 0; channel < detect::kHeadChannels; channel += 2) {
      Pair pair = 0;
      CHAOSCRYPT_UNROLL
      for (int i = 0; i < kQuad; ++i) {
        const Pair offered = __shfl_sync(kAllLanes, rows[i / 2].cell[i % 2][0], channel / 2, kQuad);
        if (i == mine) pair = offered;
      }
      head[channel] = __low2float(halves(pair));
      head[channel + 1] = __high2float(halves(pair));
    }
    const Tile& tile = *strip.tile;
    const int column = tile.place.x / strip.stride + strip.x + mine % 2;
    const int row = tile.place.y / strip.stride + y + mine / 2;
    const detect::Candidate candidate = detect::candidateAt(column, row, strip.stride, head);
    if (!(candidate.score < tile.view.leastScore) && strip.writes(mine % 2, y + mine / 2) &&
        contains(tile.answers, column * strip.stride, row * strip.stride))
      hits[atomicAdd(count, 1)] = {strip.tileIndex, candidate};
  }

  __device__ static bool contains(const Rect& rect, int x, int y) {
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
  }

  std::uint32_t* count;
  Hit* hits;
};

}  // namespace chaoscrypt::cuda::faces
