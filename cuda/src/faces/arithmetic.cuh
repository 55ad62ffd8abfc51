// The two convolutions of a step, on one row of a strip that a warp holds in its registers.
#pragma once

#include <cuda_fp16.h>

#include "faces/parts.cuh"

namespace chaoscrypt::cuda::faces {

/// A lane's share of a row of 16 cells: quad i has cells 2i and 2i + 1.
template <int Pairs>
struct Row {
  Pair cell[2][Pairs];
};

__device__ inline __half2 halves(Pair pair) {
  __half2_raw raw;
  memcpy(&raw, &pair, sizeof pair);
  return raw;
}

__device__ inline Pair pairOf(const __half2& value) {
  const __half2_raw raw = value;
  Pair pair = 0;
  memcpy(&pair, &raw, sizeof pair);
  return pair;
}

/// NaN wins, so that an overflow in any step shows in the scores.
__device__ inline Pair greater(Pair a, Pair b) {
#if __CUDA_ARCH__ >= 800
  return pairOf(__hmax2_nan(halves(a), halves(b)));
#else
  const float2 x = __half22float2(halves(a));
  const float2 y = __half22float2(halves(b));
  const auto most = [](float one, float other) { return one > other || isnan(one) ? one : other; };
  return pairOf(__floats2half2_rn(most(x.x, y.x), most(x.y, y.y)));
#endif
}

template <int Pairs>
__device__ Row<Pairs> relu(Row<Pairs> row) {
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < Pairs; ++i) {
    row.cell[0][i] = greater(row.cell[0][i], 0);
    row.cell[1][i] = greater(row.cell[1][i], 0);
  }
  return row;
}

/// Adds 16 input channels to 8 output channels of 16 cells, on the tensor cores. Volta has no such
/// instruction, and Network refuses to run its code.
__device__ inline void multiplyAdd([[maybe_unused]] const Pair* first, [[maybe_unused]] const Pair* second,
                                   [[maybe_unused]] const Pair* weights, [[maybe_unused]] float (&sums)[4]) {
#if __CUDA_ARCH__ >= 800
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
      "{%0,%1,%2,%3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(first[0]), "r"(second[0]), "r"(first[1]), "r"(second[1]), "r"(weights[0]), "r"(weights[1]));
#elif __CUDA_ARCH__ >= 750
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < 2; ++i) {
    asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(first[i]), "r"(second[i]), "r"(weights[i]));
  }
#endif
}

/// The 1x1 convolution. The sums are in single precision.
template <int In, int Out>
__device__ Row<Out> pointwise(const MatrixShare<In, Out>& matrix, const Row<In>& row) {
  Row<Out> result;
  CHAOSCRYPT_UNROLL
  for (int out = 0; out < Out; ++out) {
    const float* const bias = matrix.bias[out];
    float sums[4] = {bias[0], bias[1], bias[0], bias[1]};
    CHAOSCRYPT_UNROLL
    for (int in = 0; in < In; in += 2)
      multiplyAdd(&row.cell[0][in], &row.cell[1][in], &matrix.weights[out][in], sums);
    result.cell[0][out] = pairOf(__floats2half2_rn(sums[0], sums[1]));
    result.cell[1][out] = pairOf(__floats2half2_rn(sums[2], sums[3]));
  }
  return result;
}

/// The depthwise 3x3 convolution, on rows that come from top to bottom.
template <int Pairs>
class Depthwise {
 public:
  /// Gives the row above this one, with each cell one further right. The last quad's result has no meaning.
  template <class Share>
  __device__ Row<Pairs> push(const Share& share, const Row<Pairs>& row) {
    Row<Pairs> done;
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < Pairs; ++i) {
      const Pair across[4] = {row.cell[0][i], row.cell[1][i],
                              __shfl_down_sync(kAllLanes, row.cell[0][i], kQuad),
                              __shfl_down_sync(kAllLanes, row.cell[1][i], kQuad)};
      CHAOSCRYPT_UNROLL
      for (int cell = 0; cell < 2; ++cell) {
        done.cell[cell][i] = plusTaps(twoRows_.cell[cell][i], across + cell, share.taps[2], i);
        twoRows_.cell[cell][i] = plusTaps(oneRow_.cell[cell][i], across + cell, share.taps[1], i);
        oneRow_.cell[cell][i] = plusTaps(share.tapBias[i], across + cell, share.taps[0], i);
      }
    }
    return done;
  }

 private:
  __device__ static Pair plusTaps(Pair sum, const Pair* cells, const Pair (&taps)[3][Pairs], int i) {
    CHAOSCRYPT_UNROLL
    for (int x = 0; x < 3; ++x) sum = pairOf(__hfma2(halves(cells[x]), halves(taps[x][i]), halves(sum)));
    return sum;
  }

  // The sums that still wait for rows.
  Row<Pairs> oneRow_{};
  Row<Pairs> twoRows_{};
};

}  // namespace chaoscrypt::cuda::faces
