#include "faces/weights.hpp"

#include <cuda_fp16.h>

#include <cstring>

namespace chaoscrypt::cuda::faces {
namespace {

Pair pairOf(float first, float second) {
  return __half_raw(__float2half(first)).x | Pair{__half_raw(__float2half(second)).x} << 16;
}

/// Channels beyond the last have zeros.
float valueAt(const std::vector<float>& values, std::size_t index) {
  return index < values.size() ? values[index] : 0;
}

/// `weight(output, laneInQuad, pair, second)` is for what that lane brings as that half of that pair. The
/// tensor cores want quad i to hold the weights of their output column i.
template <int In, int Out, class Weight>
void fill(MatrixShare<In, Out>& share, int slice, int lane, const std::vector<float>& bias, Weight weight) {
  const int outputs = static_cast<int>(bias.size());
  const int quad = lane / kQuad;
  const int inQuad = lane % kQuad;
  for (int out = 0; out < Out; ++out) {
    const int column = channelOf(outputs, quad / 2, slice * Out + out) + quad % 2;
    for (int in = 0; in < In; ++in)
      share.weights[out][in] = pairOf(weight(column, inQuad, in, 0), weight(column, inQuad, in, 1));
    for (const int second : {0, 1})
      share.bias[out][second] = valueAt(bias, channelOf(outputs, inQuad, slice * Out + out) + second);
  }
}

StemShare stemShare(const detect::Convolution& stem, int lane) {
  StemShare share{};
  fill(share, 0, lane, stem.bias, [&](int output, int x, int pair, int second) {
    const int colour = pair % 2 * 2 + second;
    return x < 3 && colour < 3 ? stem.weights[((output * 3 + colour) * 3 + pair / 2) * 3 + x] : 0;
  });
  return share;
}

template <int Inputs, int Outputs>
auto stepShare(const detect::Weights::OfStep& step, int slice, int lane) {
  constexpr int kOut = pairsPerSlice(Outputs);
  StepShare<pairsPerLane(Inputs), kOut> share{};
  fill(share.pointwise, slice, lane, step.pointwise.bias, [&](int output, int inQuad, int pair, int second) {
    return valueAt(step.pointwise.weights, output * Inputs + channelOf(Inputs, inQuad, pair) + second);
  });
  const auto& [taps, bias] = step.depthwise;
  for (int out = 0; out < kOut; ++out) {
    const int channel = channelOf(Outputs, lane % kQuad, slice * kOut + out);
    share.tapBias[out] = pairOf(valueAt(bias, channel), valueAt(bias, channel + 1));
    for (int tap = 0; tap < 9; ++tap) {
      share.taps[tap / 3][tap % 3][out] =
          pairOf(valueAt(taps, channel * 9 + tap), valueAt(taps, (channel + 1) * 9 + tap));
    }
  }
  return share;
}

template <class ShareOfLane>
void appendWarp(std::vector<SharePiece>& pieces, ShareOfLane shareOf) {
  constexpr std::size_t kCount = sizeof(shareOf(0)) / sizeof(SharePiece);
  const std::size_t first = pieces.size();
  pieces.resize(first + kCount * kWarp);
  for (int lane = 0; lane < int{kWarp}; ++lane) {
    const auto share = shareOf(lane);
    SharePiece own[kCount];
    std::memcpy(own, &share, sizeof own);
    for (std::size_t i = 0; i < kCount; ++i) pieces[first + i * kWarp + lane] = own[i];
  }
}

template <std::size_t Index>
void appendStepsFrom(const detect::Weights& weights, Shares& shares) {
  constexpr int kInputs = detect::kSteps[Index].inputs;
  constexpr int kOutputs = detect::kSteps[Index].outputs;
  shares.firstOfStep[Index] = shares.pieces.size();
  for (int slice = 0; slice < slicesOf(kOutputs); ++slice) {
    appendWarp(shares.pieces,
               [&](int lane) { return stepShare<kInputs, kOutputs>(weights.steps[Index], slice, lane); });
  }
  if constexpr (Index + 1 < detect::kSteps.size()) appendStepsFrom<Index + 1>(weights, shares);
}

}  // namespace

Shares sharesOf(const detect::Weights& weights) {
  Shares shares{};
  appendWarp(shares.pieces, [&](int lane) { return stemShare(weights.stem, lane); });
  appendStepsFrom<0>(weights, shares);
  return shares;
}

}  // namespace chaoscrypt::cuda::faces
