#include "faces/network.hpp"

#include "chaoscrypt/error.hpp"
#include "faces/strip.cuh"
#include "faces/weights.hpp"
#include "kernels/unit.hpp"

namespace chaoscrypt::cuda::faces {
namespace {

using detect::kSteps;
constexpr int kStepCount = kSteps.size();
constexpr std::uint32_t kWarpsPerBlock = 2;

/// One step. A warp takes a slice of the channels down a strip, with weights and sums in its registers.
template <int Stride, class Source, class Sink>
__global__ void __launch_bounds__(kWarpsPerBlock* kWarp)
    stepKernel(Parts strips, const SharePiece* weights, Source source, Sink sink) {
  admitNextKernel();
  const std::uint32_t warp = threadX() / kWarp;
  const int slice = static_cast<int>(warp % Sink::kSlices);
  if (warp / Sink::kSlices >= strips.count) return;
  const auto share = loadShare<StepShare<Source::kPairs, Sink::kPairs>>(weights, slice);
  const Strip strip(strips, warp / Sink::kSlices, Stride);
  source.begin(strip);
  awaitEarlierKernels();

  Depthwise<Sink::kPairs> depthwise;
  decltype(source.fetch(strip, 0)) ahead[2] = {source.fetch(strip, strip.top - 1),
                                               source.fetch(strip, strip.top)};
  for (int y = strip.top - 2; y < strip.bottom; y += 2) {
    Row<Sink::kPairs> rows[2];
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < 2; ++i) {
      const auto mixed = pointwise(share.pointwise, source.row(ahead[i]));
      ahead[i] = source.fetch(strip, y + i + 3);
      rows[i] = depthwise.push(share, strip.padded(mixed, y + i + 1));
    }
    if (y >= strip.top) sink.store(strip, slice, y, rows);
  }
}

/// Where the steps' outputs lie, in bytes for each patch of the batch. What only the next step reads takes
/// turns in two buffers.
struct FeaturePlan {
  static constexpr int kUnread = -1;

  constexpr FeaturePlan() {
    int turnBytes = 0;
    for (int i = 0; i < detect::kFirstHead; ++i) turnBytes = std::max(turnBytes, bytesRead(i + 1));
    total = 2 * turnBytes;
    for (int i = 0; i < kStepCount; ++i) {
      whole[i] = pooled[i] = kUnread;
      for (int reader = i + 1; reader < kStepCount; ++reader) {
        const detect::Step& step = kSteps[reader];
        if (step.source != i && step.coarser != i) continue;
        int& place = step.source == i && step.pools ? pooled[i] : whole[i];
        place = reader == i + 1 ? i % 2 * turnBytes : total;
        if (reader > i + 1) total += bytesRead(reader);
      }
    }
  }

  static constexpr int bytesRead(int index) {
    const int side = kPatch / kSteps[index].stride;
    return side * side * kSteps[index].inputs * static_cast<int>(sizeof(__half));
  }

  int whole[kStepCount]{};
  int pooled[kStepCount]{};
  int total = 0;
};
constexpr FeaturePlan kPlan;

constexpr int scaleOf(int stride) {
  return stride == strideOf(0) ? 0 : 1 + scaleOf(stride / 2);
}

void* featuresAt(const Pass& pass, int place) {
  return place == FeaturePlan::kUnread ? nullptr : pass.features + std::size_t{pass.patches} * place;
}

template <int Index>
auto sourceOf(const Pass& pass, [[maybe_unused]] const SharePiece* stem) {
  constexpr detect::Step kStep = kSteps[Index];
  if constexpr (kStep.source == detect::kStem) {
    return FromPixels(stem);
  } else {
    const FromFeatures<kStep.inputs> source{
        {featuresAt(pass, (kStep.pools ? kPlan.pooled : kPlan.whole)[kStep.source])}};
    if constexpr (kStep.coarser == detect::kNoStep) {
      return source;
    } else {
      return FromTwoScales<kStep.inputs>{source, {{featuresAt(pass, kPlan.whole[kStep.coarser])}}};
    }
  }
}

template <int Index>
auto sinkOf(const Pass& pass) {
  if constexpr (Index >= detect::kFirstHead) {
    return ToHits{pass.hitCount, pass.hits};
  } else {
    return ToFeatures<kSteps[Index].outputs>{{featuresAt(pass, kPlan.whole[Index])},
                                             {featuresAt(pass, kPlan.pooled[Index])}};
  }
}

/// The architecture that the current device's code was written for, such as 75.
int codeVersion() {
  cudaFuncAttributes code{};
  check(cudaFuncGetAttributes(&code, stepKernel<2, FromPixels, ToFeatures<kSteps[0].outputs>>),
        "loading the kernels");
  if (code.ptxVersion < 75) {
    throw Error(ErrorCode::NoGpu,
                "no GPU: finding faces needs a card, and a build, for Turing or later. Use the CPU.");
  }
  return code.ptxVersion;
}

}  // namespace

Network::Network(const detect::Weights& weights)
    : startsEarly_(codeVersion() >= 90), shares_(nullptr, nullptr) {
  const Shares shares = sharesOf(weights);
  const std::size_t bytes = shares.pieces.size() * sizeof(SharePiece);
  shares_ = allocateDevice(bytes);
  firstPieces_ = shares.firstOfStep;
  const OwnedStream stream = createStream();
  check(cudaMemcpyAsync(shares_.get(), shares.pieces.data(), bytes, cudaMemcpyHostToDevice, stream.get()),
        "copying the weights");
  synchronize(stream.get());
}

std::size_t Network::featureBytes(std::uint32_t patches) {
  return std::size_t{patches} * kPlan.total;
}

template <int Index>
void Network::queueFrom(const Pass& pass, Stream stream) const {
  constexpr int kStride = kSteps[Index].stride;
  const auto* const pieces = reinterpret_cast<const SharePiece*>(shares_.get());
  auto source = sourceOf<Index>(pass, pieces);
  auto sink = sinkOf<Index>(pass);
  const Parts& strips = pass.strips[scaleOf(kStride)];
  const std::uint32_t warps = strips.count * decltype(sink)::kSlices;
  // A kernel reads the batch's tables before it waits, so the first must not start ahead of their copy.
  const Geometry geometry{
      {(warps - 1) / kWarpsPerBlock + 1, 1}, {kWarpsPerBlock * kWarp, 1}, 0, startsEarly_ && Index > 0};
  launch(stepKernel<kStride, decltype(source), decltype(sink)>, geometry, stream, strips,
         pieces + firstPieces_[Index], source, sink);
  if constexpr (Index + 1 < kStepCount) queueFrom<Index + 1>(pass, stream);
}

void Network::queue(const Pass& pass, Stream stream) const {
  queueFrom<0>(pass, stream);
}

}  // namespace chaoscrypt::cuda::faces
